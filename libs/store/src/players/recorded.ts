import type { Game } from '@restat/stats';
import type { History, LoadedPlayer } from '../cache/games-hash.ts';
import type { Database } from '../postgres/database.ts';
import { fromColumns, GAME_COLUMNS } from '../postgres/game-columns.ts';
import { foldNickname } from './nickname-keys.ts';
import type { Player } from './player-state.ts';

/* What Postgres alone knows, which lacks whatever is still pending. */

export const PLAYER_COLUMNS = ['id', 'nickname', 'current', 'state'] as const;

export async function recordedPlayer(db: Database, id: number): Promise<LoadedPlayer | null> {
  const row = await db
    .selectFrom('players')
    .select(PLAYER_COLUMNS)
    .where('id', '=', id)
    .executeTakeFirst();
  return row ? { ...row, cached: null } : null;
}

/** Newest first. */
export async function recordedGames(
  db: Database,
  playerId: number,
  limit?: number,
): Promise<Game[]> {
  const query = db
    .selectFrom('player_games')
    .select(GAME_COLUMNS)
    .where('player_id', '=', playerId)
    .orderBy('game_id', 'desc');
  return (await (limit ? query.limit(limit) : query).execute()).map(fromColumns);
}

export async function recordedHistory(db: Database, id: number): Promise<History | null> {
  // The player first: their coverage must never be newer than the games.
  const player = await recordedPlayer(db, id);
  return player && { player, games: await recordedGames(db, id) };
}

/** The players whose nickname differs from this one in letter case or width at most. */
export function recordedAlike(
  db: Database,
  nickname: string,
): Promise<{ id: number; nickname: string }[]> {
  return db
    .selectFrom('players')
    .select(['id', 'nickname'])
    .where('folded_nickname', '=', foldNickname(nickname))
    .where('current', '=', true)
    .execute();
}

/** The owner of a nickname or, unless `exact`, of the only one that is alike. */
export async function recordedOwnerId(
  db: Database,
  nickname: string,
  exact = false,
): Promise<number | null> {
  const alike = await recordedAlike(db, nickname);
  const same = alike.find((player) => player.nickname === nickname);
  return (same ?? (!exact && alike.length === 1 ? alike[0] : undefined))?.id ?? null;
}

export async function recordedIdByUserCode(db: Database, userCode: string): Promise<number | null> {
  const row = await db
    .selectFrom('players')
    .select('id')
    .where('user_code', '=', userCode)
    .orderBy('id')
    .executeTakeFirst();
  return row?.id ?? null;
}

/** One page of every player who still has their nickname, by id. */
export function recordedPlayersAfter(db: Database, id: number, limit: number): Promise<Player[]> {
  return db
    .selectFrom('players')
    .select(PLAYER_COLUMNS)
    .where('id', '>', id)
    .where('current', '=', true)
    .orderBy('id')
    .limit(limit)
    .execute();
}

export async function recordedNicknames(db: Database, ids: number[]): Promise<Map<number, string>> {
  if (ids.length === 0) return new Map();
  const rows = await db
    .selectFrom('players')
    .select(['id', 'nickname'])
    .where('id', 'in', ids)
    .execute();
  return new Map(rows.map(({ id, nickname }) => [id, nickname]));
}
