import { createDatabase, startProxy } from '@restat/testing';
import { sql } from 'kysely';
import { it } from 'vitest';
import { playerPath, SiteClient } from './site-client.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

// These mostly wait, for leases to run out and connections to come back, so they run together.

async function storedIds({ store }) {
  const games = store.db.selectFrom('player_games').select('game_id').orderBy('game_id', 'desc');
  return (await games.execute()).map((row) => row.game_id);
}

async function viaProxy(url, test) {
  const proxy = await startProxy(Number(new URL(url).port));
  test.onTestFinished(() => proxy.close());
  return { proxy, url: Object.assign(new URL(url), { port: proxy.port }).href };
}

/** Holds the flush of the scheduler that `start` gives at this trigger, and kills it there. */
async function killInFlush(db, trigger, start) {
  await sql.raw(`create ${trigger} for each row execute function hold()`).execute(db);
  await db.connection().execute(async (holder) => {
    await sql`select pg_advisory_lock(7)`.execute(holder);
    const held = sql`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
    const scheduler = await start();
    await until('the flush is held', async () => (await held.execute(db)).rows.length);
    await scheduler.kill();
    await sql`select pg_advisory_unlock(7)`.execute(holder);
  });
  await sql`drop trigger hold on players`.execute(db);
}

it.concurrent('stores each game once, though a worker and two leaders die', async (test) => {
  const { expect } = test;
  const stack = await ownStack(
    { roles: ['api', 'worker'], env: { FLUSH_INTERVAL_SECONDS: '60' } },
    test,
  );
  const { db, pending } = stack.store;
  const ann = stack.sim.addPlayer('Ann', { games: 25 });
  const gate = stack.sim.hold({ kind: 'games' });
  const click = stack.site.renew('Ann');
  await gate.arrived;
  await stack.running('worker')[0].kill();
  gate.release();
  await stack.start('worker');
  expect(await click).toMatchObject({ status: 200, body: { newGames: 10 } });
  await stack.idle();

  await sql`create function hold() returns trigger language plpgsql as
    $$ begin perform pg_advisory_xact_lock(7); return null; end $$`.execute(db);
  await killInFlush(db, 'trigger hold after update on players', () => stack.start('scheduler'));
  expect(await storedIds(stack)).toEqual([]);

  // This one dies inside its COMMIT, which then goes through unheard.
  let standby;
  const atCommit = 'constraint trigger hold after update on players initially deferred';
  await killInFlush(db, atCommit, async () => {
    const both = await Promise.all([stack.start('scheduler'), stack.start('scheduler')]);
    const leader = await Promise.any(
      both.map((one) => one.logged({ msg: 'leading' }).then(() => one)),
    );
    standby = both.find((one) => one !== leader);
    return leader;
  });
  expect(standby.output()).not.toMatch(/leading|flushed/);
  expect(await storedIds(stack)).toHaveLength(25);
  expect((await pending.stats()).entries).toBe(3);

  await standby.logged({ msg: 'leading' });
  await stack.flushed();
  expect(await storedIds(stack)).toEqual(ann.history().map(({ gameId }) => gameId));
  expect((await stack.site.get('/api/characters?mode=normal')).body.games).toBe(25);

  // One that is stopped flushes first.
  ann.play(2);
  await stack.site.renew('Ann');
  expect(await standby.stop()).toBe(0);
  expect(await storedIds(stack)).toHaveLength(27);
});

it.concurrent('serves what it can while either store is away', async (test) => {
  const { expect } = test;
  const database = await createDatabase();
  test.onTestFinished(() => database.drop());
  const postgres = await viaProxy(database.url, test);
  const stack = await ownStack(
    { roles: ['worker', 'scheduler'], databaseUrl: postgres.url, env: { MAX_BACKLOG_MB: '0.2' } },
    test,
  );
  const redis = await viaProxy(stack.redisServer.url, test);
  const site = new SiteClient((await stack.start('api', { REDIS_URL: redis.url })).url);
  const renews = async () => (await site.renew('Ann')).status === 200;
  const diagnose = async (name) => (await site.admin.get(`/api/admin/players/${name}`)).body;
  const marks = () =>
    Promise.all(
      ['/games', '/summary', '/teammates', '/export?format=csv'].map(async (route) =>
        (await site.get(playerPath('Ann', route))).headers.get('Possibly-Behind'),
      ),
    );
  const ann = stack.sim.addPlayer('Ann', { games: 3 });
  stack.sim.addPlayer('Uncached', { games: 1 });
  await site.renew('Uncached');
  await site.renew('Ann');
  await stack.flushed();

  // Without Redis, it reads from Postgres and refuses renewals.
  for (const fault of ['cut', 'silence']) {
    await redis.proxy[fault]();
    const refusal = await site.renew('Ann');
    expect(refusal).toMatchObject({ status: 503, body: { code: 'store_unavailable' } });
    await redis.proxy.cut();
    await until('it is marked', async () => (await site.profile('Ann')).possiblyBehind);
    expect((await site.profile('Ann')).history.games).toBe(3);
    expect(await marks()).toEqual(Array(4).fill('true'));
    expect((await site.get('/readyz')).body).toMatchObject({ redis: false, postgres: true });
    expect(await diagnose('Ann')).toMatchObject({ readable: false, renewedAt: expect.any(String) });
    await redis.proxy.restore();
    await until('renewals work again', renews);
    expect((await site.profile('Ann')).possiblyBehind).toBe(false);
    expect(await marks()).toEqual(Array(4).fill('false'));
  }

  // Without Postgres, it reads and renews cached players until the backlog is full.
  await stack.flushed();
  expect(await stack.restat(['cache', 'clear'])).toMatchObject({ code: 0 });
  await site.profile('Ann');
  await postgres.proxy.cut();
  ann.play(5);
  expect((await site.renew('Ann')).body.newGames).toBe(5);
  expect(await site.games('Ann')).toMatchObject(ann.history());
  expect((await site.get(playerPath('Uncached'))).body.code).toBe('store_unavailable');
  expect(await diagnose('Ann')).toMatchObject({ readable: true, renewedAt: expect.any(String) });
  expect(await diagnose('Uncached')).toMatchObject({ readable: false, renewedAt: null });
  await until('clicks are refused', async () => {
    ann.play(2);
    return (await site.renew('Ann')).body.code === 'backlog_full';
  });

  await postgres.proxy.restore();
  await until('clicks are taken again', renews);
  await stack.flushed();
  expect(await storedIds(stack)).toHaveLength(ann.history().length + 1);
});
