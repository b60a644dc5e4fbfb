import { type Database, foldNickname, fromColumns, nicknameHash, unpackGames } from '@restat/db';
import type { Game } from '@restat/stats';
import { sql } from 'kysely';
import type { History, LoadedPlayer, PackedHistory } from './games-hash.ts';
import type { Player } from './player-state.ts';

/* What Postgres alone knows, which lacks whatever is still pending. */

export const PLAYER_COLUMNS = ['id', 'nickname', 'current', 'state'] as const;

/** For a query of `players`: their whole history, as `unpackGames` reads it. */
const PACKED_HISTORY = sql<string>`(
  select coalesce(string_agg(games, ',' order by block desc), '') from packed_histories
  where player_id = players.id and games <> ''
)`;

export async function recordedPlayer(db: Database, id: number): Promise<LoadedPlayer | null> {
  const row = await db
    .selectFrom('players')
    .select(PLAYER_COLUMNS)
    .where('id', '=', id)
    .executeTakeFirst();
  return row ? { ...row, cached: null } : null;
}

/** Empty if they have none. */
export async function newestRecordedGame(db: Database, playerId: number): Promise<Game[]> {
  const rows = await db
    .selectFrom('player_seats as own')
    .innerJoin('participants', (join) =>
      join
        .onRef('participants.game_id', '=', 'own.game_id')
        .onRef('participants.seat', '=', 'own.seat'),
    )
    .selectAll('participants')
    .where('player_id', '=', playerId)
    .orderBy('own.game_id', 'desc')
    .limit(1)
    .execute();
  return rows.map(fromColumns);
}

/** In one statement, so that their coverage is never newer than their games. */
export async function packedHistory(
  db: Database,
  id: number,
): Promise<PackedHistory<Player> | null> {
  const row = await db
    .selectFrom('players')
    .select([...PLAYER_COLUMNS, PACKED_HISTORY.as('packed')])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row) return null;
  const { packed, ...player } = row;
  return { player, packed };
}

export async function recordedHistory(db: Database, id: number): Promise<History | null> {
  const found = await packedHistory(db, id);
  return found && { player: { ...found.player, cached: null }, games: unpackGames(found.packed) };
}

/** Today's name of the stored player who last gave up this one. */
export async function renamedTo(db: Database, nickname: string): Promise<string | null> {
  const row = await db
    .selectFrom('former_nicknames')
    .innerJoin('players', 'id', 'player_id')
    .select('nickname')
    .where('hash', '=', nicknameHash(nickname))
    .where('current', '=', true)
    .executeTakeFirst();
  return row?.nickname ?? null;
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
