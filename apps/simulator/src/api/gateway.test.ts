import { expect, test } from 'vitest';
import { startWithClient } from '../test-client.ts';

const PATH = '/v2/data/Season';

test('checks the key, but not for health', async () => {
  const { sim, request } = await startWithClient();
  const refused = await request(PATH, {});
  expect([refused.status, await refused.text()]).toEqual([403, '{"message":"Forbidden"}']);
  expect((await request('/healthz', {})).status).toBe(200);
  expect((await request('/v1/nothing')).status).toBe(404);
  sim.setKey('right');
  expect((await request(PATH)).status).toBe(403);
  expect((await request(PATH, { 'x-api-key': 'right' })).status).toBe(200);
});

test('allows a burst, then the rate', async () => {
  let now = Date.now();
  const { sim, request } = await startWithClient({ rps: 1, now: () => now });
  const statuses = [];
  for (const waitMs of [0, 0, 0, 900, 200, 0, 60_000, 0, 0]) {
    now += waitMs;
    statuses.push((await request(PATH)).status);
  }
  expect(statuses).toEqual([200, 200, 429, 429, 200, 429, 200, 200, 429]);
  expect(sim.calls.map((call) => call.throttled)).toEqual(statuses.map((code) => code === 429));

  Object.assign(sim.behaviour, { throttleStatus: 403, retryAfterSeconds: 3 });
  const response = await request(PATH);
  expect([response.status, response.headers.get('retry-after')]).toEqual([403, '3']);
  expect(await response.json()).toEqual({ message: 'Too Many Requests' });
  sim.setRateLimit(null);
  expect((await request(PATH)).status).toBe(200);
});

test('a fault strikes only the calls that match, as often as asked', async () => {
  const { sim, tokenOf, page } = await startWithClient();
  for (const name of ['Ann', 'Bea']) sim.addPlayer(name, { games: 11 });
  const [ann, bea] = [await tokenOf('Ann'), await tokenOf('Bea')];
  sim.fail({ kind: 'games', nickname: 'Ann', next: 'any', times: 2, fault: 'http500' });
  const { next } = await page(ann);
  expect((await page(bea, 2 ** 31)).code).toBe(200);
  sim.calls.length = 0;
  for (const code of [500, 500, 200]) expect((await page(ann, next)).code).toBe(code);
  expect(sim.calls).toHaveLength(3);
  expect(sim.calls[0]).toMatchObject({ kind: 'games', nickname: 'Ann', next, throttled: false });
  sim.fail({ fault: 'http500', times: Infinity });
  sim.clearFaults();
  expect((await page(ann)).code).toBe(200);
});

test.each([
  ['html', 502, '<html>'],
  ['throttle', 429, 'Too Many Requests'],
  ['forbidden', 403, 'Forbidden'],
])('the %s fault answers %i', async (fault, status, text) => {
  const { sim, request } = await startWithClient();
  sim.fail({ fault });
  const response = await request(PATH);
  expect(response.status).toBe(status);
  expect(await response.text()).toContain(text);
});

test('faults of the connection break the read', async () => {
  const { sim, request } = await startWithClient();
  sim.fail({ fault: 'reset' });
  await expect(request(PATH)).rejects.toThrow();
  sim.fail({ fault: 'halfBody' });
  await expect(request(PATH).then((response) => response.text())).rejects.toThrow();

  sim.fail({ fault: 'huge' });
  let bytes = 0;
  for await (const chunk of (await request(PATH)).body) if ((bytes += chunk.length) > 2e7) break;
  expect(bytes).toBeGreaterThan(2e7);

  sim.fail({ fault: 'hang' });
  sim.calls.length = 0;
  const hung = expect(request(PATH)).rejects.toThrow();
  await expect.poll(() => sim.calls.length, { timeout: 20_000 }).toBe(1);
  await sim.close();
  await hung;
});

test('a held call is answered as of its release', async () => {
  const { sim, tokenOf, page } = await startWithClient();
  const ann = sim.addPlayer('Ann', { games: 1 });
  const gate = sim.hold({ kind: 'games', nickname: 'Ann' });
  const held = page(await tokenOf('Ann'));
  await gate.arrived;
  ann.play();
  gate.release();
  expect((await held).userGames).toHaveLength(2);
});

test('compresses for clients that accept it', async () => {
  const { request } = await startWithClient({ behaviour: { gzip: true } });
  const response = await request(PATH);
  expect(response.headers.get('content-encoding')).toBe('gzip');
  expect((await response.json()).code).toBe(200);
  const plain = await request(PATH, { 'x-api-key': 'test', 'accept-encoding': 'identity' });
  expect(plain.headers.get('content-encoding')).toBeNull();
});
