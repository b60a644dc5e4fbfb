import { flushBatch } from '@restat/renewals';
import { createDatabase, startProxy, startRedis } from '@restat/testing';
import { sql } from 'kysely';
import { describe, expect, it, onTestFinished } from 'vitest';
import { RoleProcess } from './role-process.ts';
import { playerPath, SiteClient } from './site-client.ts';
import { essentials, ownStack } from './test-stack.ts';
import { until } from './until.ts';

const storedIds = async ({ store }) =>
  (
    await store.db.selectFrom('player_games').select('game_id').orderBy('game_id', 'desc').execute()
  ).map((row) => row.game_id);

async function viaProxy(url) {
  const proxy = await startProxy(Number(new URL(url).port));
  onTestFinished(() => proxy.close());
  return { proxy, url: Object.assign(new URL(url), { port: proxy.port }).href };
}

describe.concurrent('a process that dies', () => {
  it('a worker, in mid-renewal: the same request gets its 200', async (test) => {
    const stack = await ownStack({ roles: ['api', 'worker'] }, test);
    stack.sim.addPlayer('Ann', { games: 3 });
    const gate = stack.sim.hold({ kind: 'games' });
    const click = stack.site.renew('Ann');
    await gate.arrived;
    await stack.running('worker')[0].kill();
    gate.release();
    await stack.start('worker');
    expect(await click).toMatchObject({ status: 200, body: { newGames: 3 } });
  });

  it.for(['before', 'after'])(
    'the scheduler, %s its commit: each game is stored once',
    async (when, test) => {
      const stack = await ownStack({ roles: ['api', 'worker'] }, test);
      const { db, pending } = stack.store;
      const ann = stack.sim.addPlayer('Ann', { games: 25 });
      await stack.site.renew('Ann');
      await stack.idle();

      // Holds the flush at its last statement, or inside its COMMIT, which then goes through unheard.
      const trigger =
        when === 'before'
          ? 'trigger hold after update on players'
          : 'constraint trigger hold after update on players initially deferred';
      await sql
        .raw(
          `
      create function hold() returns trigger language plpgsql as $$ begin perform pg_advisory_xact_lock(7); return null; end $$;
      create ${trigger} for each row execute function hold()`,
        )
        .execute(db);
      await db.connection().execute(async (holder) => {
        await sql`select pg_advisory_lock(7)`.execute(holder);
        const scheduler = await stack.start('scheduler');
        await until(
          'the flush is held',
          async () =>
            (
              await sql`select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`.execute(
                db,
              )
            ).rows.length,
        );
        await scheduler.kill();
        await sql`select pg_advisory_unlock(7)`.execute(holder);
      });
      await sql`drop trigger hold on players`.execute(db);
      expect(await storedIds(stack)).toHaveLength(when === 'before' ? 0 : 25);
      expect((await pending.stats()).entries).toBe(3);

      await stack.start('scheduler');
      await stack.flushed();
      expect(await storedIds(stack)).toEqual(ann.history().map(({ gameId }) => gameId));
      expect((await stack.site.get('/api/characters?mode=normal')).body.games).toBe(25);
    },
  );

  it('the leader: a standby takes over', async (test) => {
    const stack = await ownStack({}, test);
    const [leader] = stack.running('scheduler');
    await leader.logged({ msg: 'leading' });
    const standby = await stack.start('scheduler');
    stack.sim.addPlayer('Ann', { games: 2 });
    await stack.site.renew('Ann');
    await stack.flushed();
    expect(standby.output()).not.toMatch(/leading|flushed/);
    await leader.kill();
    await standby.logged({ msg: 'leading' });
  });
});

it('keeps a profile whole when the cache is cleared while games are pending', async () => {
  const stack = await ownStack({ roles: ['api', 'worker'] });
  const ann = stack.sim.addPlayer('Ann', { games: 15 });
  const expectWhole = async () =>
    expect(essentials(await stack.site.games('Ann'))).toEqual(ann.history());
  await stack.site.renew('Ann');
  await stack.idle();
  await flushBatch(stack.services);
  ann.play(4);
  await stack.site.renew('Ann');

  expect(await stack.restat(['cache', 'clear'])).toMatchObject({ code: 0 });
  expect(await stack.store.redis.keys('restat:cache:*')).toEqual([]);
  await expectWhole();
  await stack.restat(['cache', 'clear']);
  const [gameId] = ann.play(3);
  expect((await stack.site.renew('Ann')).body.newGames).toBe(3);
  await expectWhole();
  expect((await stack.site.get(`/api/games/${gameId}`)).body.teams[0].players[0].nickname).toBe(
    'Ann',
  );
  expect(await storedIds(stack)).toHaveLength(15);
});

it('queues a waiting request again after Redis is wiped', async () => {
  const stack = await ownStack({ roles: ['api'] });
  stack.sim.addPlayer('Ann', { games: 1 });
  const click = stack.site.renew('Ann');
  await until('it is queued', () => stack.services.queue.status('lookup:Ann'));
  await stack.store.redis.flushall();
  await stack.start('worker');
  expect((await click).status).toBe(200);
});

it.each(['cut', 'silence'])(
  'reads from Postgres and refuses renewals while Redis is %s',
  async (fault) => {
    const stack = await ownStack({ roles: ['worker', 'scheduler'] });
    const { proxy, url } = await viaProxy(stack.redisServer.url);
    const site = new SiteClient((await stack.start('api', { REDIS_URL: url })).url);
    stack.sim.addPlayer('Ann', { games: 3 });
    await site.renew('Ann');
    await stack.flushed();

    await proxy[fault]();
    expect(await site.renew('Ann')).toMatchObject({
      status: 503,
      body: { code: 'store_unavailable' },
    });
    await proxy.cut();
    await expect
      .poll(() => site.profile('Ann'))
      .toMatchObject({ possiblyBehind: true, history: { games: 3 } });
    const marks = () =>
      Promise.all(
        ['/games', '/summary', '/teammates', '/export?format=csv'].map(async (route) => {
          const reply = await site.get(`/api/players/Ann${route}`);
          return reply.headers.get('Possibly-Behind');
        }),
      );
    expect(await marks()).toEqual(Array(4).fill('true'));
    expect((await site.get('/readyz')).body).toMatchObject({ redis: false, postgres: true });
    await proxy.restore();
    await until('renewals work again', async () => (await site.renew('Ann')).status === 200);
    expect((await site.profile('Ann')).possiblyBehind).toBe(false);
    expect(await marks()).toEqual(Array(4).fill('false'));
  },
);

it('reads and renews cached players while Postgres is down, until the backlog is full', async () => {
  const database = await createDatabase();
  onTestFinished(() => database.drop());
  const { proxy, url } = await viaProxy(database.url);
  const stack = await ownStack({ databaseUrl: url, env: { MAX_BACKLOG_MB: '0.2' } });
  const ann = stack.sim.addPlayer('Ann', { games: 3 });
  await stack.site.renew('Ann');
  await stack.flushed();

  await proxy.cut();
  ann.play(5);
  expect((await stack.site.renew('Ann')).body.newGames).toBe(5);
  expect(essentials(await stack.site.games('Ann'))).toEqual(ann.history());
  expect((await stack.site.get(playerPath('Other'))).body.code).toBe('store_unavailable');
  await until('clicks are refused', async () => {
    ann.play(2);
    return (await stack.site.renew('Ann')).body.code === 'backlog_full';
  });

  await proxy.restore();
  await until('clicks are taken again', async () => (await stack.site.renew('Ann')).status === 200);
  await stack.flushed();
  expect(await storedIds(stack)).toHaveLength(ann.history().length);
});

describe('a role refuses to start', () => {
  async function refusal(role, env) {
    const started = new RoleProcess(role, env);
    onTestFinished(() => started.kill());
    expect(await started.exitCode).toBe(78);
    return started.output();
  }

  it('with bad settings, all listed together', async () => {
    const output = await refusal('worker', {
      PORT: 'eighty',
      ER_API_RPS: '-1',
      REDIS_URL: 'http://user:hunter2@host',
    });
    for (const name of ['PORT', 'ER_API_RPS', 'REDIS_URL', 'DATABASE_URL', 'ER_API_KEY'])
      expect(output).toContain(name);
    expect(output).not.toContain('hunter2');
  });

  it('on stores of the other source, an evicting Redis, an old schema or a busy port', async () => {
    const { env, store, url } = await ownStack({ roles: ['api'] });
    const [redis, database] = await Promise.all([startRedis(), createDatabase()]);
    onTestFinished(() => Promise.all([redis.stop(), database.drop()]));
    expect(await refusal('worker', { ...env, ER_API_KEY: 'key' })).toContain(
      'Redis holds demo data',
    );
    expect(await refusal('worker', { ...env, ER_API_KEY: 'key', REDIS_URL: redis.url })).toContain(
      'Postgres holds demo data',
    );
    expect(await refusal('scheduler', { ...env, DATABASE_URL: database.url })).toContain(
      'restat migrate',
    );
    expect(await refusal('api', { ...env, PORT: new URL(url).port })).toContain('is in use');
    await store.redis.config('SET', 'maxmemory-policy', 'allkeys-lru');
    expect(await refusal('api', env)).toContain('volatile-lru');
  });
});
