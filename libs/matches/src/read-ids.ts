import type { Database } from '@restat/db';
import { DAY_MS, type Range, RETENTION_MS } from '@restat/stats';
import { type RawBuilder, sql } from 'kysely';
import { amongGames } from './match-records.ts';
import type { Arrival } from './match.ts';
import type { Change } from './roll-up.ts';

declare module '@restat/db' {
  interface Tables {
    census_blocks: {
      block: number;
      read: string;
      games: number;
      game_id: number | null;
      started_at: Date | null;
    };
  }
}

/** About ten minutes of play. */
export const CENSUS_BLOCK_IDS = 256;

/** For each id of a block, "1" if the census has read it. */
export const UNREAD_BLOCK = '0'.repeat(CENSUS_BLOCK_IDS);

export function blockOf(gameId: number): number {
  return Math.floor(gameId / CENSUS_BLOCK_IDS);
}

/** By block; one of which nothing is read is left out. */
export type Blocks = Map<number, string>;

export function isRead(blocks: Blocks, gameId: number): boolean {
  return blocks.get(blockOf(gameId))?.[gameId % CENSUS_BLOCK_IDS] === '1';
}

export async function loadBlocks(db: Database, [fromId, toId]: Range): Promise<Blocks> {
  const rows = await db
    .selectFrom('census_blocks')
    .select(['block', 'read'])
    .where('block', '>=', blockOf(fromId))
    .where('block', '<=', blockOf(toId))
    .execute();
  return new Map(rows.map(({ block, read }) => [block, read]));
}

/** `isRead`, in SQL. */
export function wasRead(gameId: RawBuilder<unknown>): RawBuilder<boolean> {
  return sql`exists (
    select from census_blocks where block = ${gameId} / 256 and get_bit(read, (${gameId} % 256)::integer) = 1
  )`;
}

/**
 * Records the census's arrivals as read, in the transaction that has stored their matches. A game
 * that turns up under an id which had none is counted then.
 */
export async function markRead(
  trx: Database,
  arrivals: readonly Arrival[],
  changes: readonly Change[],
): Promise<void> {
  const read = new Map(arrivals.filter(({ census }) => census).map((one) => [one.gameId, one]));
  if (read.size === 0) return;
  const startTimes = [...read.values()].map(({ rows }) => rows[0]?.game.startedAt ?? null);
  const newLobbies = changes.flatMap(({ gameId, before, after }) =>
    !before.matches[0]?.fetched_at && after.matches[0]?.fetched_at ? gameId : [],
  );
  await sql`
    insert into census_blocks as stored
    select game_id / 256, bit_or(B'1'::bit(256) >> (game_id % 256)::integer), count(started_at),
      min(game_id) filter (where credible), min(started_at) filter (where credible)
    from unnest(${[...read.keys()]}::bigint[], ${startTimes}::timestamptz[]) as arrived (game_id, started_at),
      lateral (select started_at between ${new Date(Date.now() - RETENTION_MS - DAY_MS)} and ${new Date()} as credible) as checked
    where ${amongGames(newLobbies)} or not ${wasRead(sql`arrived.game_id`)}
    group by 1
    on conflict (block) do update set
      read = stored.read | excluded.read,
      games = stored.games + excluded.games,
      game_id = coalesce(stored.game_id, excluded.game_id),
      started_at = coalesce(stored.started_at, excluded.started_at)
  `.execute(trx);
}

/** How many ids of a range have been read. */
export async function countRead(db: Database, [fromId, toId]: Range): Promise<number> {
  const { rows } = await sql<{ ids: number }>`
    select coalesce(sum(bit_count(substring(
      substring(read for least(256, ${toId} - block * 256 + 1)::integer)
      from greatest(1, ${fromId} - block * 256 + 1)::integer
    ))), 0)::bigint as ids
    from census_blocks where block between ${blockOf(fromId)} and ${blockOf(toId)}
  `.execute(db);
  return rows[0]?.ids ?? 0;
}

/** All that the census has ever read. `newestAt` is good to within a block. */
export async function censusTotals(
  db: Database,
): Promise<{ games: number; newestAt: Date | null }> {
  return db
    .selectFrom('census_blocks')
    .select([
      sql<number>`coalesce(sum(games), 0)`.as('games'),
      sql<Date | null>`max(started_at)`.as('newestAt'),
    ])
    .executeTakeFirstOrThrow();
}
