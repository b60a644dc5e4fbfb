// Brings a checkout up to date: installs and builds, unless that is done. It runs before any
// package is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const BUILD_STAMP = 'dist/.sources';
const BUILD_INPUTS = ['apps', 'libs', 'tools/bundle.mjs', 'tools/node-bundle.mjs'];

function run(command, ...args) {
  // On stderr, so that `npm pack --json` stays readable.
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function read(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

function isInstalled() {
  const packagesOf = (lockfile) => JSON.parse(read(lockfile) ?? '{}').packages ?? {};
  const installed = packagesOf('node_modules/.package-lock.json');
  return Object.entries(packagesOf('package-lock.json')).every(
    ([path, { optional, version }]) =>
      path === '' || optional || (path in installed && installed[path].version === version),
  );
}

function sourceFiles(path) {
  if (path.endsWith('node_modules')) return [];
  if (path.endsWith('.mjs')) return [path];
  return readdirSync(path, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? sourceFiles(`${path}/${entry.name}`) : `${path}/${entry.name}`,
  );
}

function sourcesDigest() {
  const hash = createHash('sha256');
  for (const file of ['package-lock.json', ...BUILD_INPUTS.flatMap(sourceFiles)]) {
    if (!/\.test\.tsx?$/.test(file)) hash.update(`${file}\0${read(file)}\0`);
  }
  return hash.digest('hex');
}

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Restat needs Node 20.19 or newer; this is ${process.versions.node}.`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
if (!isInstalled()) {
  console.error('Installing packages');
  // Inside `npm pack --dry-run` or `npm install --global`, npm would inherit those flags.
  const here = ['--prefix=.', '--no-global', '--no-dry-run', '--include=dev'];
  run('npm', 'install', ...here, '--no-save', '--ignore-scripts', '--no-audit', '--no-fund');
}
const digest = sourcesDigest();
if (process.argv.includes('--rebuild') || read(BUILD_STAMP) !== digest) {
  console.error('Building');
  run(process.execPath, 'tools/bundle.mjs');
  run(process.execPath, 'node_modules/vite/bin/vite.js', 'build', 'apps/web', '--logLevel=warn');
  writeFileSync(BUILD_STAMP, digest);
}
