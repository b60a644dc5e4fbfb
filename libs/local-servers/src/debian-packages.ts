import { execFile } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);
const APT_GET = '/usr/bin/apt-get';
/** The system's update hooks refresh its own caches, which are none of our business. */
const NO_HOOKS = ['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success']
  .map((hook) => `#clear APT::Update::${hook};\n`)
  .join('');

export function hasApt(): boolean {
  return existsSync(APT_GET);
}

/**
 * Unpacks `packages`, and those of their dependencies that the system lacks, into `target`.
 * It needs no root and changes nothing else. `target` appears whole or not at all.
 */
export async function unpackDebianPackages(packages: string[], target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const work = await mkdtemp(`${target}.partial-`);
  const tree = join(work, 'tree');
  const options = { cwd: work, env: { ...process.env, PATH: '/usr/sbin:/usr/bin:/sbin:/bin' } };
  const apt = (...args: string[]): Promise<{ stdout: string }> =>
    run(APT_GET, [...privateAptOptions(work), ...args], options);
  const removeWork = (): void => rmSync(work, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', removeWork);
  try {
    await mkdir(join(work, 'lists/partial'), { recursive: true });
    await writeFile(join(work, 'apt.conf'), NO_HOOKS);
    await apt('update');
    const plan = await apt('install', '--simulate', '--no-install-recommends', ...packages);
    const missing = [...plan.stdout.matchAll(/^Inst (\S+)/gm)].map((match) => match[1]!);
    await apt('download', ...new Set([...packages, ...missing, ...(await servers(packages))]));
    for (const file of await readdir(work)) {
      if (file.endsWith('.deb')) await run('dpkg-deb', ['--extract', file, tree], options);
    }
    await chmod(tree, 0o755);
    await rename(tree, target).catch((error: unknown) => {
      // Another process that needed the same program may have finished first.
      if (!existsSync(target)) throw error;
    });
  } finally {
    process.off('exit', removeWork);
    removeWork();
  }

  /** `postgresql` is an empty package that names the release's versioned server. */
  async function servers(names: string[]): Promise<string[]> {
    if (!names.includes('postgresql')) return [];
    const args = [...privateAptOptions(work), 'depends', 'postgresql'];
    const major = /postgresql-(\d+)/.exec((await run('apt-cache', args, options)).stdout)?.[1];
    return [`postgresql-${major}`, `postgresql-client-${major}`];
  }
}

/** Points the lists and the cache of apt at `folder`. */
function privateAptOptions(folder: string): string[] {
  return [
    `Dir::State::Lists=${join(folder, 'lists')}`,
    `Dir::Cache=${folder}`,
    'Debug::NoLocking=true',
    'Acquire::Languages=none',
  ]
    .flatMap((option) => ['-o', option])
    .concat('-c', join(folder, 'apt.conf'));
}
