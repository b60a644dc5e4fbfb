import { findOverlay, LiveSessions, publicIdOf } from '@restat/live';
import { DAY_MS } from '@restat/stats';
import { describe, expect, it } from 'vitest';
import { issueChannel, postHook, sessionsOf } from './channel.ts';
import { playerPath } from './site-client.ts';
import { HOOK_SECRET } from './stack.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchOverlay } from './watch.ts';

const stack = sharedStack({
  roles: ['api', 'api', 'worker', 'scheduler'],
  env: {
    LIVE_GRACE_SECONDS: '0.2',
    CLIENT_RENEWS_PER_MINUTE: '1000',
    LIVE_RENEW_SECONDS: '0.3',
  },
});

let hooks = 0;
const hook = (...args) => postHook(stack.running('api')[hooks++ % 2].url, ...args);
const liveOf = async (nickname) => (await stack.site.profile(nickname)).live;
const ended = (nickname) =>
  until('the session has ended', async () => (await liveOf(nickname)) === null);

/** Games are timed to the second, so this one ends within the next, and surely inside the session. */
const playRanked = (player) =>
  player.play(1, { mode: 'ranked', startedAt: new Date(Date.now() - 899_000) });

async function streamer(nickname) {
  const player = stack.sim.addPlayer(nickname, { games: 2, rp: 4000 });
  return { player, channel: await issueChannel(stack.site, nickname) };
}

describe('a channel', () => {
  it('is cut off when it is revoked, and keeps secrets out of logs', async () => {
    const { channel } = await streamer('Keyed');
    expect(await hook('publish', channel, 1, 'key=wrong')).toBe(403);
    expect(await hook('publish', channel, 1)).toBe(204);

    await stack.site.admin.call('DELETE', `/api/admin/channels/${channel.channel}`);
    expect(await hook('update_publish', channel, 1)).toBe(403);
    expect((await stack.site.get(`/api/overlays/${channel.token}`)).status).toBe(404);
    await ended('Keyed');
    const written = stack.processes.map((role) => role.output()).join();
    for (const secret of [channel.streamKey, channel.token, HOOK_SECRET])
      expect(written).not.toContain(secret);
  });

  it('has a session that is renewed by itself, and then kept', async () => {
    const { player, channel } = await streamer('Crossed');
    const overlay = await watchOverlay(stack.url, channel.token, true);
    expect(overlay.updates[0]).toMatchObject({ session: null, drivenBy: 'channel' });
    await hook('publish', channel, 1);
    const live = await liveOf('Crossed');

    playRanked(player);
    await overlay.sees({
      session: { sessionId: live.sessionId, rpChange: player.rp - 4000 },
      standing: { rp: player.rp },
    });

    await hook('publish_done', channel, 1);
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

  it('shows a session that fell silent as interrupted, until its broadcast is heard again', async () => {
    const { channel } = await streamer('Unbroken');
    await hook('publish', channel, 1);
    const { sessionId: id } = await liveOf('Unbroken');
    const live = new LiveSessions(stack.store, stack.services.config);
    const { owner } = (await live.list()).find(({ session }) => session.id === id);
    // Redis as 0.1.0 would have left it, had it last heard of the broadcast ten minutes ago.
    const startedAt = Date.now() - 3_600_000;
    const connections = { [`${channel.channel}/192.0.2.7/1`]: Date.now() - 565_000 };
    const session = { id, startedAt, connections, stoppedAt: startedAt };
    await live.change(owner, () => ({ session, closed: {}, ended: [] }));
    await stack.running('scheduler')[0].logged({ msg: 'live session ended', sessionId: id });

    const overlay = await watchOverlay(stack.url, channel.token, false);
    await overlay.sees({ session: null, interrupted: true });
    await hook('update_publish', channel, 1, 'time=3600');
    await overlay.sees({ session: { sessionId: id }, interrupted: false });
    expect(await sessionsOf(stack.site, 'Unbroken')).toMatchObject([
      { sessionId: id, endedAt: null },
    ]);
  });
});

describe('an overlay', () => {
  async function overlaysOf(nickname, count) {
    await stack.site.renew(nickname);
    const make = async () => (await stack.site.post(playerPath(nickname, '/overlays'))).body.token;
    return Promise.all(Array.from({ length: count }, make));
  }

  it('drives its own session, which survives a reconnect and never marks the profile', async () => {
    const player = stack.sim.addPlayer('Solo', { games: 1, rp: 3000 });
    const [token] = await overlaysOf('Solo', 1);
    const preview = await watchOverlay(stack.url, token, false);
    expect(preview.updates[0]).toMatchObject({ session: null, standing: { rp: 3000 } });
    const first = await watchOverlay(stack.url, token, true);
    await preview.sees({ session: { games: [] } });
    const { sessionId } = preview.updates.at(-1).session;
    expect(await liveOf('Solo')).toBeNull();

    first.socket.close();
    const second = await watchOverlay(stack.running('api')[1].url, token, true);
    playRanked(player);
    await second.sees({ session: { sessionId, games: [{}] } });

    const path = `/api/overlays/${token}`;
    await stack.site.call('PATCH', path, { delaySeconds: 600 });
    expect((await stack.site.call('PATCH', path, { delay: 0 })).status).toBe(400);
    await second.sees({ session: { games: [] }, standing: { rp: 3000 } });
    await stack.site.call('PATCH', path, { delaySeconds: 1 });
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

  it('counts against the limit of three until it is revoked, connected or not', async () => {
    stack.sim.addPlayer('Revoker', { games: 1 });
    const tokens = await overlaysOf('Revoker', 5);
    async function drive(token) {
      const watch = await watchOverlay(stack.url, token, true);
      await until('it is answered', () => watch.updates.at(-1).session ?? watch.refusals.length);
      return watch;
    }
    const watches = await Promise.all(tokens.slice(0, 3).map(drive));
    expect((await drive(tokens[3])).refusals).toEqual(['session_limited']);

    watches[0].socket.close();
    for (const token of tokens.slice(0, 2))
      await stack.site.call('DELETE', `/api/overlays/${token}`);
    for (const token of tokens.slice(3)) expect((await drive(token)).refusals).toEqual([]);
  });

  it('is expired by the scheduler, unless it was fetched or watched', async () => {
    stack.sim.addPlayer('Forgetful', { games: 1 });
    const tokens = await overlaysOf('Forgetful', 3);
    const [unopened, watched, fetched] = tokens;
    const { db } = stack.store;
    await stack.running('scheduler')[0].stop();
    await db
      .updateTable('overlays')
      .set({ opened_at: new Date(Date.now() - 91 * DAY_MS) })
      .execute();
    await stack.site.get(`/api/overlays/${fetched}`);
    await watchOverlay(stack.url, watched, false);
    await until('the watch has counted', () =>
      db
        .selectFrom('overlays')
        .select('id')
        .where('token_hash', '=', publicIdOf(watched))
        .where('opened_at', '>', new Date(Date.now() - DAY_MS))
        .executeTakeFirst(),
    );

    await stack.start('scheduler');
    await until('one has expired', async () => !(await findOverlay(db, publicIdOf(unopened))));
    const replies = await Promise.all(tokens.map((one) => stack.site.get(`/api/overlays/${one}`)));
    expect(replies.map(({ status }) => status)).toEqual([404, 200, 200]);
  });
});
