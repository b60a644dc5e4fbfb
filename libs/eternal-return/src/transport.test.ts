import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTcpServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Transport } from './transport.ts';

async function get(server, { timeoutMs = 5000, protocol = 'http', size } = {}) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const transport = new Transport(timeoutMs);
  onTestFinished(() => Promise.all([transport.close(), server.close()]));
  return transport.get(new URL(`${protocol}://127.0.0.1:${server.address().port}`), {}, size);
}

test('a call says which program makes it', async () => {
  const echo = createServer((request, response) => response.end(request.headers['user-agent']));
  expect(String((await get(echo)).body)).toMatch(/^Restat\b/);
});

test.for([
  ['the TLS handshake', () => createTcpServer(), 'https'],
  ['the headers', () => createServer(), 'http'],
  ['the body', () => createServer((_, response) => response.write('{')), 'http'],
])('the deadline covers %s', { timeout: 8000 }, async ([, server, protocol]) => {
  await expect(get(server(), { timeoutMs: 100, protocol })).rejects.toMatchObject({
    fault: 'down',
    message: expect.stringContaining('no reply in 100 ms'),
  });
});

/** Sends so many bytes, one every 50 ms. */
function slowLine(bytes) {
  return createServer(async (_, response) => {
    for (let sent = 0; sent < bytes && !response.destroyed; sent++) {
      response.write('x');
      await setTimeout(50);
    }
    response.end();
  });
}

test('a download that keeps arriving outlasts the deadline of a call', async () => {
  const [call, download] = await Promise.allSettled(
    ['call', 'download'].map((size) => get(slowLine(30), { timeoutMs: 1000, size })),
  );
  expect(call.reason.message).toContain('no reply in 1000 ms');
  expect(download.value.body).toHaveLength(30);
});

test.for([
  ['never starts', () => createServer()],
  ['stalls', () => createServer((_, response) => response.write('x'))],
])('a download that %s fails after one timeout', async ([, server]) => {
  await expect(get(server(), { timeoutMs: 500, size: 'download' })).rejects.toThrow('in 500 ms');
});

test('a download that trickles without end fails', async () => {
  await expect(get(slowLine(Infinity), { timeoutMs: 20, size: 'download' })).rejects.toThrow(
    'no reply in',
  );
});
