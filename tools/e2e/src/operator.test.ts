import { readFileSync } from 'node:fs';
import { repositoryPath } from '@restat/testing';
import { request } from 'undici';
import { describe, expect, it } from 'vitest';
import { playerPath, SiteClient } from './site-client.ts';
import { ownStack, sharedStack } from './test-stack.ts';
import { connectSocket, watchPlayer } from './watch.ts';

describe('an operator', () => {
  const stack = sharedStack({ env: { OPS_PORT: '0' } });

  it('needs the token, and has no admin routes or hooks without the settings', async () => {
    expect((await stack.site.get('/api/admin/status')).status).toBe(401);
    expect(
      (await new SiteClient(stack.url, { authorization: 'Bearer wrong' }).post('/api/admin/pause'))
        .status,
    ).toBe(401);
    const closed = await stack.start('api', { ADMIN_TOKEN: undefined, HOOK_SECRET: undefined });
    expect((await new SiteClient(closed.url).admin.get('/api/admin/status')).status).toBe(404);
    expect((await new SiteClient(closed.url).post('/hooks/nginx-rtmp/undefined')).status).toBe(404);
    await closed.kill();
  });

  it('pauses the queue and learns why a player is stale', async () => {
    const { admin } = stack.site;
    stack.sim.addPlayer('Stale', { games: 1 });
    await stack.site.renew('Stale');
    await admin.post('/api/admin/pause');
    await stack.site.renew('Stale', '?wait=0');
    expect((await admin.get('/api/admin/players/stale')).body.findings).toEqual(
      expect.arrayContaining([
        'A renewal waits in the click lane, at position 1.',
        'The queue is paused.',
      ]),
    );
    const { redis } = (await admin.get('/api/admin/status')).body;
    expect(redis.lanes[0]).toMatchObject({ lane: 'click', depth: 1 });
    expect(redis.processes.find(({ role }) => role === 'scheduler').name).toBe(redis.leader);
    await admin.post('/api/admin/resume');
    await stack.idle();
  });

  it('reads the metrics that the alert rules use', async () => {
    await stack.site.renew('Stale');
    const pages = await Promise.all(
      ['api', 'worker', 'scheduler'].map(async (role) =>
        (await fetch(`${stack.running(role)[0].opsUrl}/metrics`)).text(),
      ),
    );
    const used = readFileSync(repositoryPath('deploy/alerts.yml'), 'utf8').match(/restat_\w+/g);
    for (const metric of used) expect(pages.join('\n')).toMatch(new RegExp(`^${metric}\\{`, 'm'));
  });

  it('is told by the doctor what to fix', async () => {
    expect(await stack.restat(['doctor'])).toMatchObject({ code: 0 });
    stack.sim.setKey('right');
    const { code, output } = await stack.restat(['doctor'], {
      ER_API_KEY: 'wrong-key',
      DATABASE_URL: 'postgres://user:hunter2@127.0.0.1:1/restat',
    });
    expect(code).toBe(1);
    for (const fix of [
      'point REDIS_URL at another',
      'correct DATABASE_URL',
      'Copy ER_API_KEY again',
    ])
      expect(output).toContain(fix);
    expect(output).not.toMatch(/hunter2|wrong-key/);
  });

  it('sees every role unhealthy when its loop cannot turn', async () => {
    const health = () =>
      Promise.all(
        ['api', 'worker', 'scheduler'].map(
          async (role) => (await fetch(`${stack.running(role)[0].opsUrl}/healthz`)).status,
        ),
      );
    expect(await health()).toEqual([200, 200, 200]);
    await stack.redisServer.kill();
    await expect.poll(health, { timeout: 20_000 }).toEqual([503, 503, 503]);
    await stack.redisServer.start();
    await expect.poll(health, { timeout: 20_000 }).toEqual([200, 200, 200]);
  }, 60_000);
});

it('erases a player everywhere, for good', async () => {
  const stack = await ownStack();
  const { site, sim, store } = stack;
  const [gone, mate] = [sim.addPlayer('Vanisher', { games: 3, rp: 9000 }), sim.addPlayer('Mate')];
  const [opened, later] = gone.play(2, { with: [mate] });
  for (const name of ['Vanisher', 'Mate']) await site.renew(name);
  await site.post(`/api/games/${opened}/renew`);
  await site.admin.post('/api/admin/channels', { nickname: 'Vanisher' });
  await stack.renewals.queue.push('leaderboard', { lane: 'import' });
  await stack.flushed();
  await stack.running('scheduler')[0].stop();
  gone.play(1);
  await site.renew('Vanisher');

  expect(await stack.restat(['erase', ' vanisher '])).toMatchObject({
    code: 0,
    output: expect.stringContaining('Erased'),
  });
  expect((await store.pending.stats()).entries).toBe(0);
  await stack.start('scheduler');
  gone.play(1, { with: [mate] });
  await site.renew('Mate');
  await site.post(`/api/games/${later}/renew`);
  await stack.renewals.queue.push('leaderboard', { lane: 'import' });
  await stack.flushed();

  sim.calls.length = 0;
  expect((await site.renew('Vanisher')).body.code).toBe('player_erased');
  expect((await site.get(playerPath('Vanisher'))).body.code).toBe('player_erased');
  expect(sim.calls).toEqual([]);
  for (const path of [
    `/api/games/${opened}`,
    `/api/games/${later}`,
    '/api/leaderboard',
    '/api/search?q=van',
    playerPath('Mate', '/teammates'),
  ]) {
    const { status, body } = await site.get(path);
    expect([path, status, JSON.stringify(body).includes('Vanisher')]).toEqual([path, 200, false]);
  }
  expect((await site.get('/api/characters?mode=ranked')).body.games).toBe(0);
  for (const { name } of await store.db.introspection.getTables()) {
    const dump = JSON.stringify(await store.db.selectFrom(name).selectAll().execute());
    expect([name, /vanisher/i.test(dump), dump.includes(gone.userCode)]).toEqual([
      name,
      false,
      false,
    ]);
  }
  expect(await store.redis.keys('*Vanisher*')).toEqual([]);

  gone.rename('Returner');
  gone.play(1);
  expect((await site.renew('Returner')).body.code).toBe('player_erased');
});

describe('limits', () => {
  const stack = sharedStack({
    roles: ['api', 'worker'],
    env: { CLIENT_RENEWS_PER_MINUTE: '2', TRUST_PROXY: '1', MAX_SOCKETS: '103' },
  });
  const closed = (socket) => new Promise((resolve) => socket.once('disconnect', resolve));
  const connects = (address) => {
    const socket = connectSocket(stack.url, { 'x-forwarded-for': address });
    socket.io.reconnection(false);
    return new Promise((resolve) =>
      socket.on('connect', () => resolve(true)).on('connect_error', () => resolve(false)),
    );
  };

  it('on sockets, for each client and in all', async () => {
    const accepted = async (count, address) =>
      (await Promise.all(Array.from({ length: count }, () => connects(address)))).filter(Boolean)
        .length;
    expect(await accepted(102, '192.0.2.1')).toBe(100);
    expect(await accepted(5, '192.0.2.2')).toBe(3);
  });

  it('on socket messages, by size and number', async () => {
    const [large, many] = [
      await watchPlayer(stack.url, 'Any'),
      await watchPlayer(stack.url, 'Any'),
    ];
    many.socket.emit('watchPlayer', 42);
    large.socket.emit('watchPlayer', { nickname: 'x'.repeat(2000) });
    for (let count = 0; count < 120; count++) many.socket.emit('unwatch');
    await Promise.all([closed(large.socket), closed(many.socket)]);
    expect(many.refusals.slice(0, 2)).toEqual(['invalid_request', 'rate_limited']);
  });

  it('on subscriptions: one a socket', async () => {
    stack.sim.addPlayer('Former', { games: 1 });
    const [moved, stayed] = [
      await watchPlayer(stack.url, 'Former'),
      await watchPlayer(stack.url, 'Former'),
    ];
    moved.socket.emit('watchPlayer', { nickname: 'Latter' });
    await moved.sees({ nickname: 'Latter' });
    await stack.site.renew('Former');
    await stayed.sees({ renewal: { status: 'renewed' } });
    expect(moved.updates).toHaveLength(2);
  });

  it('on bodies, exports and new overlays', async () => {
    const statuses = async (call) => [
      (await call()).status,
      (await call()).status,
      (await call()).status,
    ];
    const overlays = playerPath('Former', '/overlays');
    expect((await stack.site.post(overlays, { padding: 'x'.repeat(9000) })).body.code).toBe(
      'body_too_large',
    );
    expect(await statuses(() => stack.site.post(overlays))).toEqual([201, 201, 429]);
    expect(await statuses(() => stack.site.get(playerPath('Former', '/export')))).toEqual([
      200, 200, 429,
    ]);
  });

  it('on first imports, which a typing mistake does not use up', async () => {
    const site = stack.site.from('192.0.2.9');
    const click = async (nickname) => {
      await stack.store.redis.del('restat:cache:limit:renewals:192.0.2.9');
      return (await site.renew(nickname)).body;
    };
    expect((await click('Typo')).code).toBe('player_not_found');
    for (let count = 0; count < 6; count++)
      expect((await click(stack.sim.addPlayer(`New${count}`).nickname)).status).toBe('renewed');
    expect((await click('OneTooMany')).code).toBe('import_limited');
    expect((await click('New0')).status).toBe('renewed');
  });

  it("on other sites' pages, which cannot click", async () => {
    const { statusCode, body } = await request(stack.url + playerPath('Former', '/renew'), {
      method: 'POST',
      headers: { 'sec-fetch-site': 'cross-site' },
    });
    expect([statusCode, (await body.json()).code]).toEqual([400, 'invalid_request']);
  });
});
