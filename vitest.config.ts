import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{apps,libs,tools}/**/*.test.{ts,tsx}'],
    globalSetup: 'tools/testing/src/shared-cluster.ts',
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
