import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { defineRole } from '../role.ts';

/** No middleware, ETag or X-Powered-By, and bodies that are ready to send, gzipped like Restat's. */
export const startBareExpress = defineRole(
  'bare-express',
  async (base64: Record<string, string>) => {
    const bodies = new Map(
      Object.entries(base64).map(([path, text]) => [path, Buffer.from(text, 'base64')]),
    );
    const app = express().disable('etag').disable('x-powered-by');
    app.get('/players/:nickname', (request, response) => {
      response.set('Content-Encoding', 'gzip').type('html').send(bodies.get(request.path));
    });
    const server = app.listen(0, '127.0.0.1');
    await once(server, 'listening');
    return { url: () => `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  },
);
