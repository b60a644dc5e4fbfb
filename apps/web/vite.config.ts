import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const LOCAL_API = 'http://127.0.0.1:3000';

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    // The overlay runs in the Chromium that OBS embeds, which lags the browsers by years.
    target: ['chrome103', 'firefox115', 'safari16'],
  },
  server: { proxy: { '/api': LOCAL_API, '/socket.io': { target: LOCAL_API, ws: true } } },
});
