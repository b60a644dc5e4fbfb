import { setTimeout as sleep } from 'node:timers/promises';
import { LiveSessions } from '@restat/live';
import { describe, expect, it } from 'vitest';
import { issueChannel, postHook, sessionsOf } from './channel.ts';
import { playerPath } from './site-client.ts';
import { HOOK_SECRET } from './stack.ts';
import { ownStack, sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchOverlay } from './watch.ts';

const GRACE_MS = 1000;
const stack = sharedStack({
  roles: ['api', 'api', 'worker', 'scheduler'],
  env: {
    LIVE_GRACE_SECONDS: String(GRACE_MS / 1000),
    OVERLAY_GRACE_SECONDS: '2',
    LIVE_RENEW_SECONDS: '0.3',
  },
});

let hooks = 0;
const hook = (...args) => postHook(stack.running('api')[hooks++ % 2].url, ...args);
const liveOf = async (nickname) => (await stack.site.profile(nickname)).live;
const ended = (nickname) =>
  until('the session has ended', async () => (await liveOf(nickname)) === null);

async function streamer(nickname) {
  const player = stack.sim.addPlayer(nickname, { games: 2, rp: 4000 });
  return { player, channel: await issueChannel(stack.site, nickname) };
}

describe('a channel', () => {
  it('refuses a wrong or revoked key, and keeps secrets out of logs and tables', async () => {
    const { channel } = await streamer('Keyed');
    for (const extra of [
      'key=wrong',
      '',
      `key=wrong&key=${channel.streamKey}`,
      'key=wrong&call=publish_done',
    ])
      expect(await hook('publish', channel, 1, extra)).toBe(403);
    expect(await liveOf('Keyed')).toBeNull();
    expect(await hook('publish', channel, 1)).toBe(204);
    expect(await hook('update_play', channel, 2, '')).toBe(204);
    const stored = JSON.stringify(
      await Promise.all(
        ['channels', 'overlays'].map((table) =>
          stack.store.db.selectFrom(table).selectAll().execute(),
        ),
      ),
    );

    await stack.site.admin.call('DELETE', `/api/admin/channels/${channel.channel}`);
    expect(await hook('update_publish', channel, 1)).toBe(403);
    expect((await stack.site.get(`/api/overlays/${channel.token}`)).status).toBe(404);
    await ended('Keyed');
    const written = stored + stack.processes.map((role) => role.output()).join();
    for (const secret of [channel.streamKey, channel.token, HOOK_SECRET])
      expect(written).not.toContain(secret);
  });

  it('has one session through repeated and crossing hooks, renewed by itself and then kept', async () => {
    const { player, channel } = await streamer('Crossed');
    const overlay = await watchOverlay(stack.url, channel.token, true);
    expect(overlay.updates[0]).toMatchObject({ session: null, drivenBy: 'channel' });
    await hook('publish', channel, 1);
    const live = await liveOf('Crossed');
    for (const [call, id] of [
      ['publish', 1],
      ['publish', 2],
      ['publish_done', 2],
      ['publish_done', 2],
      ['publish_done', 3],
      ['publish', 3],
    ])
      await hook(call, channel, id);
    await sleep(1.5 * GRACE_MS);
    expect(await liveOf('Crossed')).toEqual(live);

    player.play(1, { mode: 'ranked' });
    await overlay.sees({
      session: { sessionId: live.sessionId, rpChange: player.rp - 4000 },
      standing: { rp: player.rp },
    });

    await hook('publish_done', channel, 1);
    await hook('update_publish', channel, 1);
    await ended('Crossed');
    await stack
      .running('scheduler')[0]
      .logged({ msg: 'live session ended', sessionId: live.sessionId });
    await stack.flushed();
    await stack.store.redis.flushall();
    expect(await sessionsOf(stack.site, 'Crossed')).toMatchObject([
      {
        ...live,
        endedAt: expect.any(String),
        rpChange: player.rp - 4000,
        games: [{ mode: 'ranked' }],
      },
    ]);
  });

  it('is never left without a session by a reconnect that races the end', async () => {
    await Promise.all(
      Array.from({ length: 15 }, async (_, index) => {
        const { channel, player } = await streamer(`Racer${index}`);
        await hook('publish', channel, 1);
        await hook('publish_done', channel, 1);
        await sleep(GRACE_MS - 40 + index * 5);
        await hook('publish', channel, 2);
        await sleep(GRACE_MS / 2);
        expect(await liveOf(player.nickname)).not.toBeNull();
        await hook('publish_done', channel, 2);
      }),
    );
  });
});

it('catches the final game with one last renewal, and lets a broadcast run on while Redis is down', async () => {
  const own = await ownStack({ env: { LIVE_GRACE_SECONDS: '0.2', LIVE_RENEW_SECONDS: '3600' } });
  const player = own.sim.addPlayer('Last', { games: 1 });
  const channel = await issueChannel(own.site, 'Last');
  await postHook(own.url, 'publish', channel, 1);
  await own.running('worker')[0].logged({ lane: 'live' });
  await sleep(1000);
  player.play(1);
  await postHook(own.url, 'publish_done', channel, 1);
  await expect
    .poll(() => sessionsOf(own.site, 'Last'), { timeout: 20_000 })
    .toMatchObject([{ endedAt: expect.any(String), games: [{}] }]);

  await own.redisServer.kill();
  expect(await postHook(own.url, 'update_publish', channel, 2)).toBe(204);
});

describe('an overlay', () => {
  async function overlayOf(nickname, site = stack.site) {
    return (await site.post(playerPath(nickname, '/overlays'), {})).body.token;
  }

  it('drives its own session, which survives a reconnect and never marks the profile', async () => {
    const player = stack.sim.addPlayer('Solo', { games: 1, rp: 3000 });
    await stack.site.renew('Solo');
    const token = await overlayOf('Solo');
    const preview = await watchOverlay(stack.url, token, false);
    expect(preview.updates[0]).toMatchObject({ session: null, standing: { rp: 3000 } });
    const first = await watchOverlay(stack.url, token, true);
    await preview.sees({ session: { games: [] } });
    const { sessionId } = preview.updates.at(-1).session;
    expect(await liveOf('Solo')).toBeNull();

    first.socket.close();
    const second = await watchOverlay(stack.running('api')[1].url, token, true);
    await sleep(1000);
    player.play(1, { mode: 'ranked' });
    await second.sees({ session: { sessionId, games: [{}] } });

    const path = `/api/overlays/${token}`;
    await stack.site.call('PATCH', path, { delaySeconds: 600 });
    expect((await stack.site.call('PATCH', path, { delay: 0 })).status).toBe(400);
    await second.sees({ session: { games: [] }, standing: { rp: 3000 } });
    await stack.site.call('PATCH', path, { delaySeconds: 2 });
    await second.sees({ session: { games: [{}] }, standing: { rp: player.rp } });
    await stack.site.post(`${path}/reset`);
    await second.sees({ session: { games: [], rpChange: null } });

    await stack.site.call('DELETE', path);
    await until('it is told', () => second.refusals.includes('overlay_not_found'));
    const live = new LiveSessions(stack.store, stack.services.config);
    await until(
      'its session ends',
      async () => !(await live.list()).some(({ session }) => session.id === sessionId),
    );
    expect(await sessionsOf(stack.site, 'Solo')).toEqual([]);
  });

  it('is limited per client, and renews its player once however many there are', async () => {
    const own = await ownStack({
      env: { CLIENT_RENEWS_PER_MINUTE: '20', LIVE_RENEW_SECONDS: '3600' },
    });
    own.sim.addPlayer('Popular', { games: 1 });
    await own.site.renew('Popular');
    const tokens = await Promise.all(
      Array.from({ length: 8 }, () => overlayOf('Popular', own.site)),
    );
    const watches = await Promise.all(tokens.map((token) => watchOverlay(own.url, token, true)));
    await until('each starts or is refused', () =>
      watches.every(({ updates, refusals }) => updates.at(-1).session ?? refusals.length),
    );
    expect(watches.flatMap(({ refusals }) => refusals)).toEqual(Array(5).fill('session_limited'));
    await own.running('worker')[0].logged({ lane: 'live' });
    await own.idle();
    expect((await own.services.budget.stats()).spent.live).toBe(1);
  });
});
