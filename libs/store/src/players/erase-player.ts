import { isSameRow } from '@restat/stats';
import { sql } from 'kysely';
import { uncachePlayer } from '../cache/clear-cache.ts';
import type { History } from '../cache/games-hash.ts';
import { dropErasedFromLeaderboard } from '../documents/leaderboard.ts';
import { UNNAMED } from '../games/roster.ts';
import { keys } from '../keys.ts';
import { pendingGame } from '../pending/save-entry.ts';
import type { Database } from '../postgres/database.ts';
import { fromColumns, GAME_COLUMNS } from '../postgres/game-columns.ts';
import type { Store } from '../store.ts';
import { erasureTarget } from './erasure-target.ts';
import { erasedAmong, withIdentityLock } from './identity-lock.ts';
import { loadHistory, readPending } from './load-player.ts';
import { nicknameHash } from './nickname-keys.ts';

/**
 * Removes a person everywhere and bars their nickname and user code. The name need not be a stored
 * player's. Running it again finishes an erasure that was cut short.
 */
export async function erasePlayer(
  store: Store,
  nickname: string,
): Promise<{ playerId: number | null; nickname: string }> {
  const hash = nicknameHash(nickname);
  const erased = await withIdentityLock(store.db, async (trx) => {
    const target = await erasureTarget(trx, nickname);
    const id = target.playerId;
    const history = id === null ? null : await loadHistory(store, id);
    const userCode = target.userCode ?? history?.player.state.userCode;
    const hashes = userCode ? [hash, userCode] : [hash];
    await trx
      .insertInto('erasures')
      .values(hashes.map((hash) => ({ hash, player_id: id })))
      .onConflict((conflict) => conflict.column('hash').doUpdateSet({ player_id: id }))
      .execute();
    await trx
      .updateTable('game_players')
      .set(UNNAMED)
      .where((where) =>
        where.or([where('nickname_hash', '=', hash), where('user_code_hash', 'in', hashes)]),
      )
      .execute();
    if (history) await deletePlayer(trx, history);
    await dropErasedFromLeaderboard(trx);
    return { playerId: id, nickname: history?.player.nickname ?? nickname };
  });
  const { playerId } = erased;

  if (playerId !== null) {
    const { games } = await readPending(store, playerId);
    if (games.length > 0)
      await store.redis.zrem(
        keys.pendingGames,
        games.map(({ gameId }) => pendingGame(gameId, playerId)),
      );
    await store.pending.removeGroup(String(playerId));
    await uncachePlayer(store, playerId);
  }
  await store.redis.unlink(keys.nickname(erased.nickname));
  await store.events.publish({ documents: true });
  return erased;
}

async function deletePlayer(trx: Database, { player, games }: History): Promise<void> {
  // Game pages may show them under a former nickname.
  const own = new Map(games.map((game) => [game.gameId, game]));
  const seats = await trx
    .selectFrom('game_players')
    .select([...GAME_COLUMNS, 'seat'])
    .where(sql<boolean>`game_id = any(${[...own.keys()]})`)
    .execute();
  for (const row of seats) {
    const game = own.get(row.game_id);
    if (!game || !isSameRow(game, fromColumns(row))) continue;
    await trx
      .updateTable('game_players')
      .set(UNNAMED)
      .where('game_id', '=', row.game_id)
      .where('seat', '=', row.seat)
      .execute();
  }
  // The player first: that waits for a flush that holds them, whose games are then deleted too.
  await trx.deleteFrom('players').where('id', '=', player.id).execute();
  await trx.deleteFrom('player_games').where('player_id', '=', player.id).execute();
}

export async function isErased(db: Database, nickname: string): Promise<boolean> {
  return (await erasedAmong(db, [nicknameHash(nickname)])).size > 0;
}
