import { readGame, type WireRow } from '@restat/eternal-return';
import { storeArrivals, withMatches } from '@restat/matches';
import { gamePatch, lockStates, patchState, uncachePlayers, writeStates } from '@restat/players';
import { rollupsOf, type Services } from '@restat/work';

type Retried = 'stored' | 'missing' | { fault: string };

/** Reads and stores a row again. If it still fails, it stays, and the result says why. */
export async function retrySetAside({ store, features }: Services, id: number): Promise<Retried> {
  const outdated: number[] = [];
  const result = await withMatches(store.analytics, async (trx): Promise<Retried> => {
    const kept = await trx
      .selectFrom('set_aside_rows')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (!kept) return 'missing';
    const row = JSON.parse(kept.raw) as WireRow;
    const read = readGame(row);
    if ('fault' in read) return read;

    const { game } = read;
    const playerId = kept.player_id ?? undefined;
    const { changes, rejected } = await storeArrivals(trx, rollupsOf(features), [
      { gameId: game.gameId, playerId, rows: [{ game, row }] },
    ]);
    if (rejected[0]) return { fault: rejected[0].reason };
    if (playerId !== undefined) {
      const states = await lockStates(trx, [playerId]);
      patchState(states, playerId, gamePatch(game));
      await writeStates(trx, states);
    }
    await trx.deleteFrom('set_aside_rows').where('id', '=', id).execute();
    outdated.push(
      ...changes.flatMap(({ after }) => after.player_seats).map(({ player_id }) => player_id),
    );
    return 'stored';
  });
  await uncachePlayers(store, outdated);
  return result;
}

/** For after a fix to the parser. Resolves to how many rows were stored, and how many are left. */
export async function retryAllSetAside(
  services: Services,
): Promise<{ stored: number; left: number }> {
  const rows = await services.store.db
    .selectFrom('set_aside_rows')
    .select('id')
    .orderBy('id')
    .execute();
  const counts = { stored: 0, left: 0 };
  for (const { id } of rows) {
    const result = await retrySetAside(services, id);
    if (result !== 'missing') counts[result === 'stored' ? 'stored' : 'left']++;
  }
  return counts;
}
