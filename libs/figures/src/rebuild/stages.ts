import type { Database } from '@restat/db';
import { changeMatches, type RebuildStage } from '@restat/matches';
import { DAY_MS, dayOf } from '@restat/stats';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';
import { type Condition, FROZEN_BEFORE } from '../rollups/counted.ts';

interface Stage {
  count(db: Database): Promise<number>;
  /** Does some of what comes after `after`, and resolves to what it did, in order. */
  step(trx: Database, rollups: readonly Rollup[], after: number): Promise<number[]>;
}

const MATCHES_A_STEP = 100;
const PLAYERS_A_STEP = 10;

const IS_OPEN = sql<boolean>`started_at >= date_trunc('day', ${FROZEN_BEFORE} - interval '1 ms', 'UTC') + interval '24 hours'`;

async function countOf(db: Database, table: 'matches' | 'players'): Promise<number> {
  const { rows } = await sql<{ count: number }>`select count(*) from ${sql.table(table)}`.execute(
    db,
  );
  return rows[0]?.count ?? 0;
}

/** Deletes the `stale` records of the rollups per day or per player, and adds `rows` to them again. */
async function redo(
  trx: Database,
  rollups: readonly Rollup[],
  per: Rollup['per'],
  stale: Condition,
  rows: Condition,
): Promise<void> {
  for (const rollup of rollups.filter((one) => one.per === per)) {
    for (const table of rollup.tables)
      await sql`delete from ${sql.table(table)} where ${stale}`.execute(trx);
    await rollup.apply(trx, rows, 1);
  }
}

export const STAGES: Record<RebuildStage, Stage> = {
  matches: {
    count: (db) => countOf(db, 'matches'),
    async step(trx, rollups, after) {
      const matches = await trx
        .selectFrom('matches')
        .select('game_id')
        .where('game_id', '>', after)
        .orderBy('game_id')
        .limit(MATCHES_A_STEP)
        .execute();
      const gameIds = matches.map(({ game_id }) => game_id);
      await changeMatches(trx, rollups, gameIds, () => {});
      return gameIds;
    },
  },

  histories: {
    count: (db) => countOf(db, 'players'),
    async step(trx, rollups, after) {
      const players = await trx
        .selectFrom('players')
        .select('id')
        .where('id', '>', after)
        .orderBy('id')
        .limit(PLAYERS_A_STEP)
        .execute();
      const ids = players.map(({ id }) => id);
      const theirs = sql<boolean>`player_id = any(${ids}::bigint[])`;
      await redo(trx, rollups, 'player', theirs, theirs);
      return ids;
    },
  },

  days: {
    async count(db) {
      const { rows } = await sql<{ days: number | null }>`
        select max(started_at)::date - min(started_at)::date + 1 as days from participants
        where ${IS_OPEN}
      `.execute(db);
      return rows[0]?.days ?? 0;
    },
    async step(trx, rollups, after) {
      const startOf = (day: number): Date => new Date(day * DAY_MS);
      const next = await trx
        .selectFrom('participants')
        .select('started_at')
        .where('started_at', '>=', startOf(after + 1))
        .where(IS_OPEN)
        .orderBy('started_at')
        .limit(1)
        .executeTakeFirst();
      if (!next) return [];
      const day = Math.floor(next.started_at.getTime() / DAY_MS);
      const thatDay = sql<boolean>`started_at >= ${startOf(day)} and started_at < ${startOf(day + 1)}`;
      await redo(trx, rollups, 'day', sql`day = ${dayOf(startOf(day))}`, thatDay);
      return [day];
    },
  },
};
