import { once } from 'node:events';
import { connect } from 'node:net';
import { createLog, listen, loadConfig } from '@restat/runtime';
import express from 'express';
import { Registry } from 'prom-client';
import { expect, it, onTestFinished } from 'vitest';
import { admission, reloadRefusedPage } from './admission.ts';
import { MAX_WAITING_PER_CLIENT } from './fair-queue.ts';
import { problemFilter } from './problem.ts';
import { createHttpServer } from './server.ts';

/** A site that answers at once, except that it never answers a path with the query `?stuck`. */
async function startSite(env = { TRUST_PROXY: '1' }) {
  const config = loadConfig(env);
  const app = express()
    .use(admission({ config, limits: { enabled: true }, metrics: new Registry() }))
    .use((request, response) => 'stuck' in request.query || setImmediate(() => response.end()))
    .use(reloadRefusedPage, problemFilter(createLog('test', config)));
  const { server } = createHttpServer(app, config);
  const port = await listen(server, '127.0.0.1', 0, 'PORT');
  onTestFinished(() => server.close().closeAllConnections());
  const call = (method, path, client) =>
    fetch(`http://127.0.0.1:${port}${path}`, { method, headers: { 'x-forwarded-for': client } });
  return { port, server, call };
}

/** Sends more than a client may have waiting, in one write. Resolves to all the replies. */
async function overfill(port, method, path) {
  const request = `${method} ${path} HTTP/1.1\r\nHost: a\r\nAccept: text/html\r\n`;
  const socket = connect(port, '127.0.0.1');
  const many = `${request}\r\n`.repeat(MAX_WAITING_PER_CLIENT + 10);
  socket.write(`${many}${request}Connection: close\r\n\r\n`);
  return Buffer.concat(await socket.toArray()).toString();
}

it.for([
  ['GET', '/api/site'],
  ['GET', '/leaderboard'],
  ['GET', '/art/item/1'],
  ['GET', '/healthz'],
  ['POST', '/api/admin/pause'],
])('refuses a client who floods %s %s, and serves another', async ([method, path]) => {
  const { port, call } = await startSite();
  const [replies, other] = await Promise.all([
    overfill(port, method, path),
    call(method, path, '192.0.2.1'),
  ]);
  expect(replies).toMatch(/HTTP\/1.1 429 [^]*Retry-After: 2/);
  expect(other.status).toBe(200);
});

it('has a refused page reload by itself, with no text on an overlay', async () => {
  const { port } = await startSite();
  expect(await overfill(port, 'GET', '/')).toMatch(/Refresh: 2[^]*<p>Too many requests/);
  const overlay = await overfill(port, 'GET', '/overlay/token');
  expect(overlay).toContain('Refresh: 2');
  expect(overlay).not.toContain('<p>');
});

it('never refuses a script that waits for each reply', async () => {
  const { call } = await startSite();
  for (let count = 0; count < 250; count++)
    expect((await call('GET', '/api/site', '192.0.2.1')).status).toBe(200);
});

it("sheds a crowd's reads that it cannot get to, and still serves clicks, pages and health", async () => {
  const { call } = await startSite();
  const reads = Array.from({ length: 200 }, (_, index) =>
    call('GET', '/api/site?stuck', `198.51.100.${index}`),
  );
  const others = [
    call('POST', '/api/renew', 'a'),
    call('GET', '/', 'a'),
    call('GET', '/healthz', 'a'),
  ];
  const shed = await Promise.any(reads);
  expect([shed.status, shed.headers.get('retry-after')]).toEqual([503, '2']);
  expect((await shed.json()).code).toBe('overloaded');
  expect((await Promise.all(others)).map(({ status }) => status)).toEqual([200, 200, 200]);
});

it("closes a client's connections past 500, when no proxy is in front", async () => {
  const { port, server } = await startSite({});
  const closedAtOnce = [];
  for (let count = 0; count < 502; count++) {
    connect(port, '127.0.0.1')
      .on('error', () => {})
      .resume();
    const [socket] = await once(server, 'connection');
    if (socket.destroyed) closedAtOnce.push(count);
  }
  expect(closedAtOnce).toEqual([500, 501]);
});
