import type { Database } from '@restat/db';
import { withMatches } from '@restat/matches';
import { sql } from 'kysely';
import { tallySome } from './character-tallies.ts';
import { FROZEN_BEFORE } from './counted.ts';

export async function hasUntallied(db: Database): Promise<boolean> {
  return (await sql`select from untallied_matches limit 1`.execute(db)).rows.length > 0;
}

/** Brings builds and spreads up to date by one step. Resolves to whether there may be more to do. */
export function tallyQueued(db: Database): Promise<boolean> {
  return withMatches(db, tallySome);
}

/**
 * Ends all change to what the games before this time add to the daily rollups, so that their rows
 * can be deleted. A row of a game that the census has read may have been counted already, so it is
 * neither counted nor taken off, and a rebuild leaves alone each day that begins before this time.
 * The time never moves back.
 */
export async function freezeRollups(db: Database, before: Date): Promise<void> {
  const step = async (trx: Database): Promise<boolean> => {
    const owed = await sql`
      select from untallied_matches join participants using (game_id) where started_at < ${before} limit 1
    `.execute(trx);
    if (owed.rows.length > 0) await tallySome(trx);
    else
      await sql`update rollup_watermark set frozen_before = greatest(frozen_before, ${before})`.execute(
        trx,
      );
    return owed.rows.length > 0;
  };
  while (await withMatches(db, step));
}

/** In epoch milliseconds; 0 while nothing is frozen. */
export async function frozenBefore(db: Database): Promise<number> {
  const { rows } = await sql<{ at: Date }>`select ${FROZEN_BEFORE} as at`.execute(db);
  return rows[0]?.at.getTime() ?? 0;
}
