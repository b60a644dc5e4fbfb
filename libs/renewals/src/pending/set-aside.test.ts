import { highestGap } from '@restat/players';
import { sql } from 'kysely';
import { expect, it, vi } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';
import { flushDuty } from './flush-duty.ts';
import { retrySetAside } from './retry-set-aside.ts';
import { listSetAside, skippedCount } from './set-aside.ts';

const { services, addPlayer, renew, flush, historyOf, expectComplete } = useRenewals();

async function setAside({ nickname }) {
  return (await listSetAside(services.store.db, 100)).filter((row) => row.nickname === nickname);
}

async function counts(player) {
  const history = await historyOf(player);
  const complete = highestGap(history.player.state) === null;
  return { games: history.games.length, skipped: skippedCount(history), complete };
}

it.each([
  { playerKill: 'many' },
  { startDtm: '0001-01-01T08:27:52.052+0827' },
  { damageToPlayer: 2 ** 40 },
  { gameId: 'x' },
])('a row with %o costs only itself, visibly', async (row) => {
  const player = addPlayer({ games: 2 });
  player.play(1, { row });
  player.play(1);
  expect(await renew(player)).toMatchObject({ newGames: 3 });
  expect(await renew(player)).toMatchObject({ newGames: 0 });
  await flush();
  expect(await counts(player)).toEqual({ games: 3, skipped: 1, complete: true });
  expect(await setAside(player)).toMatchObject([
    { reason: expect.stringContaining(Object.keys(row)[0]) },
  ]);
});

it('a row with no id is told from another', async () => {
  const player = addPlayer({ games: 1 });
  player.play(3, { row: { gameId: null } });
  for (let clicks = 0; clicks < 2; clicks++) await renew(player);
  await flush();
  expect(await counts(player)).toMatchObject({ skipped: 3 });
  expect((await setAside(player)).map(({ gameId }) => Math.sign(gameId))).toEqual([-1, -1, -1]);
});

it('a row that Postgres rejects blocks nothing, is logged, and can be retried', async () => {
  const { db } = services.store;
  const warn = vi.spyOn(services.log, 'warn');
  await sql`alter table participants add constraint unlucky check (kills <> 1313)`.execute(db);
  const player = addPlayer({ games: 4 });
  const [gameId] = player.play(1, { row: { playerKill: 1313 } });
  await renew(player);
  await flushDuty(services).step();
  expect(await counts(player)).toMatchObject({ games: 4, skipped: 1 });
  const [row] = await setAside(player);
  expect(row).toMatchObject({ gameId, reason: expect.stringContaining('unlucky') });
  expect(warn).toHaveBeenCalledWith(expect.objectContaining({ gameId }), 'row set aside');

  expect(await retrySetAside(services, row.id)).toEqual({
    fault: expect.stringContaining('unlucky'),
  });
  await sql`alter table participants drop constraint unlucky`.execute(db);
  expect(await retrySetAside(services, row.id)).toBe('stored');
  await expectComplete(player);
  expect(await counts(player)).toMatchObject({ skipped: 0 });
  expect(await setAside(player)).toEqual([]);
});
