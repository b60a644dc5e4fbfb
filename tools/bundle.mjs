// Bundles one server app into dist/. Usage: node tools/bundle.mjs <app>
import { chmodSync } from 'node:fs';
import { build } from 'esbuild';
import { appEntries, COMPACT, nodeBundle, root } from './node-bundle.mjs';

const entryPoints = appEntries(process.argv[2]);

await build({
  ...nodeBundle,
  ...COMPACT,
  entryPoints,
  outdir: 'dist',
  banner: { js: `#!/usr/bin/env node\n${nodeBundle.banner.js}` },
}).catch(() => process.exit(1));

chmodSync(`${root}dist/${entryPoints[0].out}.mjs`, 0o755);
