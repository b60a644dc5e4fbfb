import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { hasApt, unpackDebianPackages } from './debian-packages.ts';
import { programsFolder } from './folders.ts';
import { PROGRAMS, type ProgramName, type Software } from './program-catalog.ts';
import { SetupError } from './setup-error.ts';

export interface Program {
  path: string;
  /** The whole environment to run it in. */
  env: NodeJS.ProcessEnv;
}

export interface FindOptions {
  env?: NodeJS.ProcessEnv;
  onProgress?: (message: string) => void;
  /** The only major version that will do, as for an existing Postgres cluster. */
  major?: number;
}

/** Finds an installed program or, on Debian and Ubuntu, fetches a private copy of it. */
export async function findProgram(name: ProgramName, options: FindOptions = {}): Promise<Program> {
  const { env = process.env, onProgress, major } = options;
  const software = PROGRAMS[name];
  const tree = join(programsFolder(env), software.folder);
  const faults = new Set<string>();

  const firstUsable = async (programs: Program[]): Promise<Program | undefined> => {
    for (const program of programs) {
      const fault = await versionFault(program, software, major);
      if (!fault) return program;
      faults.add(fault);
    }
  };

  let program = await firstUsable([...installed(name, env), ...fetched(name, tree, env)]);
  if (!program && hasApt() && !existsSync(tree)) {
    onProgress?.([...faults, `Fetching ${software.title} into ${tree}`].join(' '));
    await unpackDebianPackages(software.debianPackages, tree).catch((error: Error) =>
      faults.add(`Fetching it failed: ${error.message.trim().split('\n').at(-1)}.`),
    );
    program = await firstUsable(fetched(name, tree, env));
  }
  if (program) return program;
  throw new SetupError(
    [requirement(software, major), ...faults, advice(software, tree)].join('\n'),
  );
}

function installed(name: ProgramName, env: NodeJS.ProcessEnv): Program[] {
  const path = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const folders = [...path, ...PROGRAMS[name].folders.flatMap(expandVersions)];
  return filesNamed(name, folders).map((file) => ({ path: file, env }));
}

function fetched(name: ProgramName, tree: string, env: NodeJS.ProcessEnv): Program[] {
  const folders = [...PROGRAMS[name].folders, '/usr/bin'].map((folder) => join(tree, folder));
  const libraries = ['lib/*-linux-gnu', 'usr/lib/*-linux-gnu']
    .flatMap((pattern) => expandVersions(join(tree, pattern)))
    .flatMap((folder) => ['', 'pulseaudio', 'blas', 'lapack'].map((sub) => join(folder, sub)));
  const LD_LIBRARY_PATH = [...libraries, join(tree, 'usr/lib')].join(delimiter);
  // Without them, a browser on a machine that has no fonts draws no text.
  const fonts = {
    FONTCONFIG_PATH: join(tree, 'etc/fonts'),
    XDG_DATA_HOME: join(tree, 'usr/share'),
  };
  return filesNamed(name, folders.flatMap(expandVersions)).map((file) => ({
    path: file,
    env: { ...env, ...fonts, LD_LIBRARY_PATH },
  }));
}

function filesNamed(name: ProgramName, folders: string[]): string[] {
  return [name, ...(PROGRAMS[name].aliases ?? [])]
    .flatMap((file) => folders.map((folder) => join(folder, file)))
    .filter((file) => existsSync(file));
}

/** The existing folders that match a pattern with at most one `*`, newest version first. */
function expandVersions(pattern: string): string[] {
  const match = /^(.*)\/([^/]*)\*([^/]*)(.*)$/.exec(pattern);
  if (!match) return [pattern];
  const [, parent = '', prefix = '', suffix = '', rest = ''] = match;
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((entry) => entry.startsWith(prefix) && entry.endsWith(suffix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((entry) => join(parent, entry, rest));
}

async function versionFault(
  { path, env }: Program,
  software: Software,
  exactMajor: number | undefined,
): Promise<string | undefined> {
  if (!software.minimumMajor) return undefined;
  const output = await promisify(execFile)(path, ['--version'], { env }).catch(() => undefined);
  const version = /(\d+)(\.\d+)*/.exec(output?.stdout ?? '');
  if (!version) return `${path} does not run.`;
  const major = Number(version[1]);
  const fits = exactMajor ? major === exactMajor : major >= software.minimumMajor;
  return fits ? undefined : `${basename(path)} in ${dirname(path)} is version ${version[0]}.`;
}

function requirement({ title, minimumMajor }: Software, exactMajor: number | undefined): string {
  if (exactMajor) return `The existing data needs ${title} ${exactMajor}, which was not found.`;
  return `${title}${minimumMajor ? ` ${minimumMajor} or newer` : ''} is needed and was not found.`;
}

function advice({ debianPackages, otherPackages, newerSource }: Software, tree: string): string {
  // The fetched copy is the system's own package, so installing that would not help.
  if (existsSync(tree) && newerSource) {
    return `Get a fitting version from ${newerSource}, or delete ${tree} to fetch the system's again.`;
  }
  const commands = {
    '/usr/bin/apt-get': `sudo apt-get install ${debianPackages[0]}`,
    '/usr/bin/dnf': `sudo dnf install ${otherPackages.dnf}`,
    '/usr/bin/pacman': `sudo pacman -S ${otherPackages.pacman}`,
  };
  const command = Object.entries(commands).find(([manager]) => existsSync(manager))?.[1];
  return `Install it: ${command ?? `brew install ${otherPackages.brew}`}`;
}
