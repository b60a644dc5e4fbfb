import type { Database } from '@restat/db';
import { sql } from 'kysely';

/** What a record takes besides its own size: its entries in indexes, and its pages' unused room. */
const PAGE_SLACK = 1.15;
const INDEX_BYTES_A_ROW = 70;

/** Until there is a match to measure. */
const USUAL_MATCH_BYTES = 40_000;

const SAMPLED_MATCHES = 500;

export interface CensusDisk {
  /** Those that only the census asked for, and what they take. */
  matches: number;
  liveBytes: number;
  /** Deleted or rewritten matches whose space no vacuum has freed yet. */
  deadBytes: number;
  matchBytes: number;
}

/**
 * The census shares its tables with stored players, and their files never shrink, so its part is
 * its count of matches times the size of its latest ones.
 */
export async function censusDisk(db: Database): Promise<CensusDisk> {
  const { rows } = await sql<{ live: number; dead: number; bytes: number | null }>`
    select
      (select count(*) from matches where census is not null) as live,
      pg_stat_get_dead_tuples('matches'::regclass) as dead,
      avg(archive_bytes + (
        select sum(pg_column_size(participants) + ${INDEX_BYTES_A_ROW}) from participants
        where game_id = sample.game_id
      ))::float8 as bytes
    from (
      select game_id, pg_column_size(archive) as archive_bytes from matches
      where census is not null order by game_id desc limit ${SAMPLED_MATCHES}
    ) as sample
  `.execute(db);
  const { live, dead, bytes } = rows[0]!;
  const matchBytes = Math.ceil(bytes === null ? USUAL_MATCH_BYTES : bytes * PAGE_SLACK);
  return { matches: live, liveBytes: live * matchBytes, deadBytes: dead * matchBytes, matchBytes };
}

/** Lets new matches take the room of deleted ones. Autovacuum would wait for a fifth of the table. */
export async function vacuumMatches(db: Database): Promise<void> {
  await sql`vacuum (skip_locked, truncate false, index_cleanup on) participants, matches`.execute(
    db,
  );
}
