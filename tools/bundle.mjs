// Bundles the server apps into dist/. Usage: node tools/bundle.mjs [app...]
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { nodeBundle, root } from './node-bundle.mjs';

// Both a shell script and JavaScript. V8's young generation can be capped only before Node starts,
// and Node 24's own size adds 100 MB to a role. `env -S` would not run on BusyBox.
const LAUNCHER = `#!/bin/sh
':' //; export NODE_OPTIONS="--max-semi-space-size=8 $NODE_OPTIONS"; exec node "$0" "$@"
`;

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
for (const { path, text } of outputFiles) {
  const contents = path.endsWith('restat.mjs') ? LAUNCHER + text : text;
  // Renamed into place, so that a role that starts meanwhile never reads half a file.
  await writeFile(`${path}.${process.pid}`, contents, { mode: 0o755 });
  await rename(`${path}.${process.pid}`, path);
}
