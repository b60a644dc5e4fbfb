// Bundles the server apps into dist/. Usage: node tools/bundle.mjs [app...]
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { nodeBundle, root } from './node-bundle.mjs';

const named = process.argv.slice(2).map((app) => (app === 'restat' ? 'cli' : app));
const apps = named.length > 0 ? named : ['cli', 'api', 'worker', 'scheduler', 'simulator'];

const { outputFiles } = await build({
  ...nodeBundle,
  entryPoints: apps.map((app) => ({
    in: `apps/${app}/src/main.ts`,
    out: app === 'cli' ? 'restat' : app,
  })),
  outdir: 'dist',
  write: false,
}).catch(() => process.exit(1));

await mkdir(`${root}dist`, { recursive: true });
for (const { path, contents } of outputFiles) {
  // Renamed into place, so that a role that starts meanwhile never reads half a file.
  await writeFile(`${path}.${process.pid}`, contents, { mode: 0o755 });
  await rename(`${path}.${process.pid}`, path);
}
