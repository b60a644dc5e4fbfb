// Bundles a TypeScript entry and runs it in this process. Usage: node tools/run.mjs <entry> [args]
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { nodeBundle, root } from './node-bundle.mjs';

const outfile = `${root}node_modules/.cache/run-${process.pid}.mjs`;
const leaveNpmPackages = {
  name: 'leave-npm-packages',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^./]/ }, ({ path }) =>
      path.startsWith('@restat/') ? undefined : { external: true },
    ),
};

await build({
  ...nodeBundle,
  entryPoints: [resolve(process.argv[2])],
  outfile,
  plugins: [leaveNpmPackages],
}).catch(() => process.exit(1));

process.on('exit', () => rmSync(outfile, { force: true }));
process.argv.splice(1, 2, outfile);
await import(pathToFileURL(outfile).href);
