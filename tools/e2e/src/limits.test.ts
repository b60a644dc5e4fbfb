import { connect } from 'node:net';
import { request } from 'undici';
import { describe, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { HOOK_SECRET } from './stack.ts';
import { sharedStack } from './test-stack.ts';
import { connectSocket, watchPlayer } from './watch.ts';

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
    expect(many.refusals).toEqual(['invalid_request']);

    const { engine } = (await watchPlayer(stack.url, 'Any')).socket.io;
    const rejoining = new Promise((resolve) => engine.on('close', resolve));
    for (let count = 0; count < 70; count++) engine.write('1').write('0');
    await rejoining;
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

  it("on other sites' pages, which can neither click nor connect", async () => {
    const click = async (headers) =>
      (await request(stack.url + playerPath('Nobody', '/renew'), { method: 'POST', headers }))
        .statusCode;
    expect(await click({ 'sec-fetch-site': 'cross-site' })).toBe(400);
    for (const origin of ['http://elsewhere.example', 'null'])
      expect(await click({ origin })).toBe(400);
    expect(await click({ origin: stack.url })).toBe(404);
    const socket = connectSocket(stack.url, { origin: 'http://elsewhere.example' });
    await new Promise((resolve) => socket.on('connect_error', resolve));
  });

  it("on requests of one client, which an RTMP server's hooks are not held to", async () => {
    const flood = async (secret) => {
      const head = `POST /hooks/nginx-rtmp/${secret} HTTP/1.1\r\nHost: a\r\n`;
      const socket = connect(new URL(stack.url).port, '127.0.0.1');
      socket.write(`${head}\r\n`.repeat(520) + `${head}Connection: close\r\n\r\n`);
      const replies = Buffer.concat(await socket.toArray()).toString();
      return replies.match(/(?<=HTTP\/1.1 )\d+/g);
    };
    expect(await flood('wrong')).toContain('429');
    expect(await flood(HOOK_SECRET)).not.toContain('429');
  });
});
