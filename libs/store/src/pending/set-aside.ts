import type { Game } from '@restat/stats';
import { uncachePlayer } from '../cache/clear-cache.ts';
import { gamePatch, mergeStates } from '../players/player-state.ts';
import type { Database } from '../postgres/database.ts';
import type { Store } from '../store.ts';
import { insertGames, type SetAsideRow } from './insert-games.ts';

export async function setAside(db: Database, rows: readonly SetAsideRow[]): Promise<void> {
  if (rows.length === 0) return;
  await db
    .insertInto('set_aside_rows')
    .values(
      rows.map(({ playerId, gameId, reason, raw }) => ({
        player_id: playerId,
        game_id: gameId,
        reason,
        raw,
      })),
    )
    .onConflict((conflict) => conflict.columns(['player_id', 'game_id']).doNothing())
    .execute();
}

export interface SetAsideListing {
  id: number;
  nickname: string;
  gameId: number;
  reason: string;
  at: Date;
}

export function listSetAside(db: Database, limit: number): Promise<SetAsideListing[]> {
  return db
    .selectFrom('set_aside_rows as row')
    .innerJoin('players', 'players.id', 'row.player_id')
    .select(['row.id', 'nickname', 'game_id as gameId', 'reason', 'created_at as at'])
    .orderBy('row.id', 'desc')
    .limit(limit)
    .execute();
}

/** Reads and inserts a row again. If it still fails, it stays, and the result says why. */
export async function retrySetAside(
  store: Store,
  id: number,
  read: (raw: string) => { game: Game } | { fault: string },
): Promise<'stored' | 'missing' | { fault: string }> {
  const row = await store.db
    .selectFrom('set_aside_rows')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row) return 'missing';
  const result = read(row.raw);
  if ('fault' in result) return result;
  const rejected = await store.db.transaction().execute(async (trx) => {
    const player = await trx
      .selectFrom('players')
      .select(['id', 'state'])
      .where('id', '=', row.player_id)
      .forNoKeyUpdate()
      .executeTakeFirst();
    if (!player) return undefined;
    const [rejected] = await insertGames(trx, [
      { playerId: player.id, game: result.game, raw: row.raw },
    ]);
    if (rejected) return rejected;
    const state = JSON.stringify(mergeStates(player.state, gamePatch(result.game)));
    await trx.updateTable('players').set({ state }).where('id', '=', player.id).execute();
    await trx.deleteFrom('set_aside_rows').where('id', '=', id).execute();
    return undefined;
  });
  if (rejected) return { fault: rejected.reason };
  await uncachePlayer(store, row.player_id);
  return 'stored';
}
