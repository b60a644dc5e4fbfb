import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';

/** Tests that need more than `npm test` sets up: `--mode ci` runs only them, `--mode plain` none. */
const CI_TESTS = '{apps,libs,tools}/**/*.ci.test.ts';

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'ci' ? CI_TESTS : '{apps,libs,tools}/**/*.test.{ts,tsx}'],
    exclude: mode === 'plain' ? [...defaultExclude, CI_TESTS] : defaultExclude,
    globalSetup: 'tools/testing/src/shared-cluster.ts',
    // The long tests mostly wait, on leases and grace periods.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
}));
