import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The esbuild options of everything that is bundled to run on Node. */
export const nodeBundle = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  format: 'esm',
  // A library that can be packed is still bundled from its source. `module` is esbuild's default.
  conditions: ['@restat/source', 'module'],
  outExtension: { '.js': '.mjs' },
  loader: { '.lua': 'text', '.wasm': 'copy', '.md': 'copy' },
  logLevel: 'warning',
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
};

/** A process keeps its bundle's text in memory. */
export const COMPACT = { minifyWhitespace: true, lineLimit: 200 };

/** libvips looks for its WebAssembly and its threads' script beside the bundle, by these names. */
const VIPS = [
  { in: 'wasm-vips/vips.wasm', out: 'vips' },
  { in: 'wasm-vips', out: 'vips-node' },
  { in: 'node_modules/wasm-vips/THIRD-PARTY-NOTICES.md', out: 'vips-notices' },
];

/** What the command starts in a process or a thread of its own. */
const STARTED = ['all-roles', 'export-thread'].map((out) => ({
  in: `apps/cli/src/${out}.ts`,
  out,
}));

/** An app's bundle comes first. It has the app's name, but the cli's has the command's. */
export function appEntries(app) {
  const main = `apps/${app}/src/main.ts`;
  return app === 'cli'
    ? [{ in: main, out: 'restat' }, ...STARTED, ...VIPS]
    : [{ in: main, out: app }];
}
