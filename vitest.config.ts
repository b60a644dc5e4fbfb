import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';

/** Tests that need more than `npm test` sets up: `--mode ci` runs only them, `--mode plain` none. */
const CI_TESTS = '**/*.ci.test.ts';

/** Tests of the game's recorded replies, which lie beside the checkout or nowhere. */
const RECORDED_TESTS = '**/*recorded*.ci.test.ts';
const hasRecordings = existsSync(new URL('../shared/eternal-return/recorded', import.meta.url));

export default defineConfig(({ mode }) => ({
  // A library that can be packed is still tested from its source. The rest are Vitest's defaults.
  ssr: { resolve: { conditions: ['@restat/source', 'node', 'development|production'] } },
  test: {
    include: [mode === 'ci' ? CI_TESTS : '**/*.test.{ts,tsx}'],
    exclude: [
      ...defaultExclude,
      '{.dev,.nx}/**',
      ...(mode === 'plain' ? [CI_TESTS] : []),
      ...(hasRecordings ? [] : [RECORDED_TESTS]),
    ],
    // A project's only CI tests may be of recordings.
    passWithNoTests: mode === 'ci' && !hasRecordings,
    globalSetup: 'tools/testing/src/shared-cluster.ts',
    // Loading the libraries anew for each file took as long as the tests did.
    isolate: false,
    restoreMocks: true,
    // The long tests mostly wait, on leases and grace periods.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // These only end a hang, so they leave room for a slow or busy machine.
    testTimeout: 90_000,
    hookTimeout: 120_000,
  },
}));
