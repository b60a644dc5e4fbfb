import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  // Builds every environment, in this order.
  builder: {},
  environments: {
    client: {
      build: {
        outDir: '../../dist/web',
        emptyOutDir: true,
        // The API puts this one stylesheet into each page.
        cssCodeSplit: false,
        // No paint waits for the script, and a browser test holds its size.
        chunkSizeWarningLimit: 700,
        modulePreload: { polyfill: false },
        // The overlay runs in the Chromium that OBS embeds, which lags the browsers by years.
        target: ['chrome103', 'firefox115', 'safari16'],
      },
    },
    // Built apart, so that the site and the API reference share no styles.
    reference: {
      consumer: 'client',
      build: {
        outDir: '../../dist/web',
        emptyOutDir: false,
        rolldownOptions: { input: 'reference.html' },
      },
    },
    // What the API draws pages with. Like the other bundles, it holds all of its dependencies.
    ssr: {
      resolve: { noExternal: true },
      keepProcessEnv: false,
      build: {
        outDir: '../../dist/web-server',
        emptyOutDir: true,
        minify: true,
        target: 'node20.19',
        rolldownOptions: {
          input: 'src/server.tsx',
          output: { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' },
        },
      },
    },
  },
});
