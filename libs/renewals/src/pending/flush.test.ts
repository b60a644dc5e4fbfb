import { CACHE_PREFIX, clearCache } from '@restat/db';
import { saveEntry } from '@restat/players';
import { exec } from '@restat/redis-queues';
import { eventually } from '@restat/work/fixture';
import { sql } from 'kysely';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { renewalsFeature } from '../renewals-feature.ts';
import { useRenewals } from '../renewals.fixture.ts';
import { flushDuty } from './flush-duty.ts';
import { flushBatch } from './flush.ts';
import { loadMatch } from './load-match.ts';

const { services, addPlayer, renew, flush, stored, historyOf, expectComplete } = useRenewals({
  env: { FLUSH_INTERVAL_SECONDS: undefined },
});
afterEach(() => void vi.restoreAllMocks());

async function gamesInPostgres(player) {
  const { id } = await stored(player);
  const query = services.store.db.selectFrom('player_games').where('player_id', '=', id);
  return (await query.select('game_id').execute()).length;
}

async function flushedPlayer(games) {
  const player = addPlayer({ games });
  await renew(player);
  await flush();
  return player;
}

it('keeps a history whole when the cache is cleared while games are pending', async () => {
  const { store } = services;
  const player = await flushedPlayer(15);
  player.play(4);
  await renew(player);

  await clearCache(store);
  expect(await store.redis.keys(`${CACHE_PREFIX}*`)).toEqual([]);
  await expectComplete(player);
  await clearCache(store);
  const [gameId] = player.play(3);
  expect(await renew(player)).toMatchObject({ newGames: 3 });
  await expectComplete(player);
  expect((await loadMatch(store, gameId)).participants).toHaveLength(1);
  expect(await gamesInPostgres(player)).toBe(15);
});

it('shows the games of a flush that was under way when Redis was wiped', async () => {
  const { pending, redis } = services.store;
  const player = await flushedPlayer(3);
  player.play(2);
  await renew(player);

  vi.spyOn(pending, 'read').mockImplementationOnce(async (refs) => {
    const entries = await pending.read(refs);
    await redis.flushall();
    expect((await historyOf(player)).games).toHaveLength(3);
    return entries;
  });
  await flushBatch(services);
  await expectComplete(player);
});

it('imports a gap that reaches Postgres after the schedule was rebuilt', async () => {
  const player = await flushedPlayer(3);
  // What a worker saves who read the player before a wipe, and so takes these games to be covered.
  const ids = player.play(5).reverse();
  await saveEntry(services.store, await stored(player), 'renewal', {
    patch: { renewal: { at: Date.now(), ids, newGames: 0, noRecentGames: false } },
  });
  await flushDuty(services).step();
  await services.idle();
  await expectComplete(player);
});

it('writes to Postgres once in ten seconds, whatever the number of renewals', async () => {
  const { db } = services.store;
  const players = [await flushedPlayer(1), await flushedPlayer(1), await flushedPlayer(1)];
  // Each transaction that writes to any table leaves a row in this one.
  await sql`
    create table writes (xact xid8 primary key);
    create function note_write() returns trigger language plpgsql as
      $$ begin insert into writes values (pg_current_xact_id()) on conflict do nothing; return null; end $$;
    do $$ declare name text; begin
      for name in select tablename from pg_tables where schemaname = 'public' and tablename <> 'writes' loop
        execute format('create trigger note after insert or update or delete on %I execute function note_write()', name);
      end loop;
    end $$`.execute(db);
  const writes = async () => (await sql`select from writes`.execute(db)).rows.length;

  const duty = flushDuty(services);
  const startedAt = Date.now();
  const clock = vi.spyOn(Date, 'now');
  await duty.step();
  for (const second of [2, 5, 9, 11]) {
    expect(await writes()).toBe(0);
    for (const player of players) player.play(1);
    await Promise.all(players.map((player) => renew(player)));
    clock.mockReturnValue(startedAt + second * 1000);
    await duty.step();
    clock.mockReset();
  }
  expect(await writes()).toBe(1);
  for (const player of players) expect(await gamesInPostgres(player)).toBe(5);
});

it('stores all else while one entry cannot be parsed, and is failing until that is gone', async () => {
  const { redis, pending } = services.store;
  services.config.FLUSH_INTERVAL_SECONDS = 0.1;
  const [early, late] = [addPlayer({ games: 2 }), addPlayer({ games: 3 })];
  await renew(early);
  const multi = redis.multi();
  pending.queueAdd(multi, { group: '999999', id: 'torn', summary: '{"patch":', body: '' });
  await exec(multi);

  const runner = await services.startDuties([renewalsFeature]);
  onTestFinished(() => runner.stop());
  const duty = () => runner.states().find(({ name }) => name === 'flush');
  await eventually(duty).toMatchObject({
    state: 'failing',
    reason: expect.stringContaining('JSON'),
  });
  expect(await gamesInPostgres(early)).toBe(2);
  await renew(late);
  await eventually(() => gamesInPostgres(late)).toBe(3);
  await eventually(() => pending.stats()).toMatchObject({ entries: 1 });
  expect(duty().state).toBe('failing');

  await pending.removeGroup('999999');
  await eventually(duty).toMatchObject({ state: 'idle' });
});
