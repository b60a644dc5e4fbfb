import { connectDatabase, createStore, runMigrations } from '@restat/db';
import { claimNickname } from '@restat/players';
import { connectRedis, createLog, loadConfig, redisReady } from '@restat/runtime';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@restat/stats';
import { createDatabase, startRedis } from '@restat/testing';
import { createServices, renewalId } from '@restat/work';
import { Registry } from 'prom-client';
import { afterAll, describe, expect, it } from 'vitest';
import { createChannel, deleteChannel } from './channels.ts';
import { LiveSessions } from './live-sessions.ts';
import { runLiveTask } from './live-tasks.ts';
import { createOverlay, expireOverlays, findOverlay, markOpened, publicIdOf } from './overlays.ts';
import { ownerKey } from './owner.ts';
import { recordedSessions } from './recorded-sessions.ts';
import { handleRtmpHook } from './rtmp-hook.ts';

const [redis, database] = await Promise.all([startRedis(), createDatabase()]);
const config = loadConfig({ REDIS_URL: redis.url });
const options = { onError: () => {}, silenceMs: 10_000 };
const store = createStore(connectRedis(config, options), connectDatabase(database.url, options));
const { db } = store;
await Promise.all([runMigrations(db), redisReady(store.redis, 10_000)]);
afterAll(async () => {
  store.redis.disconnect();
  await db.destroy();
  await Promise.all([redis.stop(), database.drop()]);
});

const live = new LiveSessions(store, config);
const log = createLog('test', { LOG_LEVEL: 'error' });
const services = createServices({ config, log, metrics: new Registry() }, store, []);
const runTask = (key) => runLiveTask({ live, services }, key);

const addPlayer = (nickname) =>
  claimNickname(store, { nickname, token: 't', userCode: null, playerId: null, ownerId: null });

async function addStreamer(nickname) {
  const playerId = await addPlayer(nickname);
  const owner = { kind: 'channel', playerId };
  const secrets = await createChannel(db, playerId);
  const { channel, streamKey } = secrets;
  return {
    ...secrets,
    playerId,
    /** `extra` is what the publisher appends. */
    hook(call, clientid, extra = `key=${streamKey}`, sessions = live) {
      const form = `addr=192.0.2.7&clientid=${clientid}&call=${call}&name=${channel}&${extra}`;
      return handleRtmpHook({ db, live: sessions, onError: () => {} }, new URLSearchParams(form));
    },
    session: async () => (await live.state(owner)).session,
    settle: () => runTask(ownerKey(owner)),
    /** Moves the session into the past, as if nothing had been heard of it for `ms`. */
    fallSilent: (ms) =>
      live.change(owner, ({ session, ...state }) => ({
        ...state,
        session: {
          id: session.id,
          startedAt: session.startedAt - ms,
          stoppedAt: session.stoppedAt - ms,
          connections: Object.fromEntries(
            Object.entries(session.connections).map(([id, until]) => [id, until - ms]),
          ),
        },
      })),
  };
}

describe('a channel', () => {
  it('refuses a wrong or revoked key, and stores no secret', async () => {
    const { hook, session, channel, streamKey, overlayToken } = await addStreamer('Keyed');
    const wrong = ['key=wrong', '', `key=wrong&key=${streamKey}`, 'key=wrong&call=publish_done'];
    for (const extra of wrong) expect(await hook('publish', 1, extra)).toBe(false);
    expect(await session()).toBeNull();
    expect(await hook('publish', 1)).toBe(true);
    expect(await hook('update_play', 2, '')).toBe(true);
    for (const table of ['channels', 'overlays']) {
      const stored = JSON.stringify(await db.selectFrom(table).selectAll().execute());
      for (const secret of [streamKey, overlayToken]) expect(stored).not.toContain(secret);
    }

    await deleteChannel(db, channel);
    expect(await hook('update_publish', 1)).toBe(false);
    expect((await session()).connections).toEqual({});
  });

  it('keeps one session and its connection through repeated and crossing hooks', async () => {
    const { hook, session, channel } = await addStreamer('Crossed');
    await hook('publish', 1);
    const { id } = await session();
    for (const [call, clientid] of [
      ['publish', 1],
      ['publish', 2],
      ['publish_done', 2],
      ['publish_done', 2],
      ['publish_done', 3],
      ['publish', 3],
    ])
      await hook(call, clientid);
    expect((await session()).id).toBe(id);
    expect(Object.keys((await session()).connections)).toEqual([`${channel}/192.0.2.7/1`]);

    await hook('publish_done', 1);
    await hook('update_publish', 1);
    expect((await session()).connections).toEqual({});
  });

  it('is never left without a session by a reconnect that races the end', async () => {
    const { hook, session, settle, fallSilent, playerId } = await addStreamer('Racer');
    const rounds = 15;
    await hook('publish', 0);
    for (let round = 0; round < rounds; round++) {
      await hook('publish_done', round);
      await fallSilent(MINUTE_MS);
      // The task starts a little later each round, so that it meets the hook at different steps.
      const pings = Array.from({ length: round }, () => () => store.redis.ping());
      const task = pings.reduce((last, ping) => last.then(ping), Promise.resolve()).then(settle);
      await Promise.all([task, hook('publish', round + 1)]);
      await settle();
      expect(Object.keys((await session()).connections)).toHaveLength(1);
    }
    expect(await recordedSessions(db, playerId, 100)).toHaveLength(rounds);
  });

  it('ends with one last renewal, which catches the final game', async () => {
    const { hook, settle, fallSilent, playerId } = await addStreamer('Last');
    await hook('publish', 1);
    await hook('publish_done', 1);
    await fallSilent(MINUTE_MS);
    expect(await services.queue.status(renewalId(playerId))).toBeNull();
    await settle();
    expect(await services.queue.status(renewalId(playerId))).toMatchObject({ lane: 'live' });
    expect(await live.tasks.dueInMs(`second-look:${playerId}`)).toBeGreaterThan(4 * MINUTE_MS);
  });

  it('lets a broadcast run on while Redis is down', async () => {
    const { hook } = await addStreamer('Uncut');
    const lost = store.redis.duplicate({ lazyConnect: true });
    lost.disconnect();
    const sessions = new LiveSessions(createStore(lost, db), config);
    await expect(sessions.list()).rejects.toThrow();
    expect(await hook('update_publish', 1, '', sessions)).toBe(true);
  });

  it('resumes after an outage only if its broadcast never stopped', async () => {
    async function cutOff(nickname) {
      const streamer = await addStreamer(nickname);
      await streamer.hook('publish', 1);
      const { id } = await streamer.session();
      await streamer.fallSilent(HOUR_MS / 2);
      await streamer.settle();
      expect(await streamer.session()).toBeNull();
      return { ...streamer, id };
    }

    const unbroken = await cutOff('Unbroken');
    const [cut] = await recordedSessions(db, unbroken.playerId, 10);
    await unbroken.hook('update_publish', 1, 'time=3600');
    expect((await unbroken.session()).id).toBe(unbroken.id);
    await unbroken.hook('publish_done', 1);
    await unbroken.fallSilent(MINUTE_MS);
    await unbroken.settle();
    const recorded = await recordedSessions(db, unbroken.playerId, 10);
    expect(recorded).toMatchObject([{ id: unbroken.id }]);
    expect(recorded[0].endedAt).toBeGreaterThan(cut.endedAt);

    const broken = await cutOff('Broken');
    await broken.hook('publish', 2, `key=${broken.streamKey}&time=3600`);
    expect((await broken.session()).id).not.toBe(broken.id);
  });
});

describe('overlays', () => {
  it('have three sessions a client, which share one renewal of their player', async () => {
    const playerId = await addPlayer('Popular');
    const owners = [1, 2, 3, 4, 5].map((overlayId) => ({ kind: 'overlay', playerId, overlayId }));
    const start = (owner) => live.heard(owner, 'connection', { client: 'one' });
    const started = await Promise.all(owners.map(start));
    expect(started.filter(Boolean)).toHaveLength(3);

    for (const owner of owners) await runTask(ownerKey(owner));
    await live.tasks.schedule(`renew:${playerId}`, await runTask(`renew:${playerId}`));
    for (const owner of owners) await runTask(ownerKey(owner));
    expect(await services.queue.status(renewalId(playerId))).toMatchObject({ lane: 'live' });
    expect(await live.tasks.dueInMs(`renew:${playerId}`)).toBeGreaterThan(10_000);

    await live.forget(owners[started.indexOf(true)]);
    expect(await start(owners[started.indexOf(false)])).toBe(true);
  });

  it("expire when nobody has opened them for 90 days, but never a channel's", async () => {
    const { playerId, overlayToken } = await addStreamer('Forgetful');
    const make = () => createOverlay(db, playerId, { delaySeconds: 0 });
    const ids = [await make(), await make(), await make(), overlayToken].map(publicIdOf);
    const [, recent, reopened] = ids;
    for (const id of ids) {
      const opened_at = new Date(Date.now() - (id === recent ? 89 : 91) * DAY_MS);
      await db.updateTable('overlays').set({ opened_at }).where('token_hash', '=', id).execute();
    }
    await markOpened(db, reopened);
    await expireOverlays(db);
    const left = await Promise.all(ids.map((id) => findOverlay(db, id)));
    expect(left.map(Boolean)).toEqual([false, true, true, true]);
  });
});
