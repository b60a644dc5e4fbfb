import { createHash } from 'node:crypto';
import { type Database, jsonTable } from '@restat/db';
import { keptRow, readGame, type WireRow } from '@restat/eternal-return';
import type { Arrival, Stored } from '@restat/matches';
import type { History, UnreadableRow } from '@restat/players';
import { type Game, points, subtract } from '@restat/stats';
import { type Generated, sql } from 'kysely';

declare module '@restat/db' {
  interface Tables {
    set_aside_rows: {
      id: Generated<number>;
      player_id: number | null;
      game_id: number;
      reason: string;
      raw: string;
      created_at: Generated<Date>;
    };
  }
}

/** A row of a lobby has no player. */
export type SetAsideRow = UnreadableRow & { playerId: number | null };

type RowIds = Pick<SetAsideRow, 'playerId' | 'gameId'>;
const ID_TYPES = { playerId: 'bigint', gameId: 'bigint' };

/** A negative id for a row whose own is unreadable. The row has the same one when it comes whole. */
export function standInId(row: WireRow): number {
  const read = readGame({ ...row, gameId: 1 });
  return 'game' in read ? standInOf(read.game) : negativeHash(keptRow(row));
}

function standInOf({ startedAt, team, characterCode, damage }: Game): number {
  return negativeHash([startedAt, team, characterCode, damage].join());
}

function negativeHash(text: string): number {
  return -createHash('sha1').update(text).digest().readUIntBE(0, 6);
}

/** How many of a player's rows were set aside, and have not been stored since. */
export function skippedCount({ player, games }: History): number {
  const { skipped = [] } = player.state;
  if (skipped.length === 0) return 0;
  const stored = points(games.flatMap((game) => [game.gameId, standInOf(game)]));
  return subtract(skipped, stored).reduce((count, [from, to]) => count + to - from + 1, 0);
}

export function rejectedRows(rejected: Stored['rejected']): SetAsideRow[] {
  return rejected.flatMap(({ arrival: { gameId, playerId = null, rows }, reason }) =>
    rows.map(({ row }) => ({ playerId, gameId, reason, raw: JSON.stringify(row) })),
  );
}

/** Leaves out a player's row that has been stored meanwhile. */
export async function setAside(db: Database, rows: readonly SetAsideRow[]): Promise<void> {
  if (rows.length === 0) return;
  await sql`
    insert into set_aside_rows (player_id, game_id, reason, raw)
    select distinct * from ${jsonTable('row', rows, { ...ID_TYPES, reason: 'text', raw: 'text' })}
    where not exists (select from player_seats where (player_id, game_id) = ("playerId", "gameId"))
    on conflict do nothing
  `.execute(db);
}

/** Forgets the rows that these arrivals bring again. Those that are still faulty are set aside anew. */
export async function dropSetAside(db: Database, arrivals: readonly Arrival[]): Promise<void> {
  const replaced = arrivals.flatMap(({ gameId, playerId, lobby, rows }): RowIds[] => {
    if (playerId === undefined) return lobby ? [{ playerId: null, gameId }] : [];
    return [gameId, ...rows.map(({ game }) => standInOf(game))].map((id) => ({
      playerId,
      gameId: id,
    }));
  });
  await sql`
    delete from set_aside_rows
    using ${jsonTable('row', replaced, ID_TYPES)}
    where game_id = "gameId" and player_id is not distinct from "playerId"
  `.execute(db);
}

export interface SetAsideListing {
  id: number;
  nickname: string | null;
  gameId: number;
  reason: string;
  at: Date;
}

export function listSetAside(db: Database, limit: number): Promise<SetAsideListing[]> {
  return db
    .selectFrom('set_aside_rows as row')
    .leftJoin('players', 'players.id', 'row.player_id')
    .select(['row.id', 'nickname', 'game_id as gameId', 'reason', 'created_at as at'])
    .orderBy('row.id', 'desc')
    .limit(limit)
    .execute();
}

export async function countSetAside(db: Database): Promise<number> {
  const { count } = await db
    .selectFrom('set_aside_rows')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .executeTakeFirstOrThrow();
  return count;
}
