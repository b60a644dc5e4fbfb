import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@restat/db';
import { readGame } from '@restat/eternal-return';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';
import {
  amongGames,
  MATCH_TABLES,
  matchOf,
  type MatchRecords,
  type MatchTable,
  noRecords,
  readRecords,
  recordsOf,
} from './match-records.ts';
import type { Match } from './match.ts';
import { storedTiers } from './rebuild-progress.ts';
import { type Change, withRollups } from './roll-up.ts';

/** Every transaction that writes matches or their rollups takes this first, and players' locks after it. */
export async function lockMatches(trx: Database): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext('restat:matches'))`.execute(trx);
}

/** Runs `work` in a transaction that holds `lockMatches`. */
export function withMatches<T>(db: Database, work: (trx: Database) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (trx) => {
    await lockMatches(trx);
    return work(trx);
  });
}

/**
 * The one way in which matches are written, under `lockMatches`. It lets `change` edit each match,
 * reads the typed columns from the rows anew, and stores what differs together with its effect on
 * the rollups.
 */
export async function changeMatches(
  trx: Database,
  rollups: readonly Rollup[],
  gameIds: readonly number[],
  change: (match: Match) => void,
): Promise<Change[]> {
  const stored = await readRecords(trx, gameIds);
  const tiers = await storedTiers(trx);
  const changes = [...new Set(gameIds)].map((gameId): Change => {
    const before = stored.get(gameId) ?? noRecords();
    const match = matchOf(gameId, before);
    change(match);
    for (const participant of match.participants) {
      const read = readGame(participant.row);
      if ('game' in read && read.game.gameId === gameId) participant.game = read.game;
    }
    return { gameId, before, after: recordsOf(match, tiers) };
  });

  await withRollups(trx, rollups, changes, async () => {
    for (const table of MATCH_TABLES) {
      const differing = changes.filter(
        ({ before, after }) => !isDeepStrictEqual(before[table], after[table]),
      );
      if (differing.length > 0) await replaceRecords(trx, table, differing);
    }
  });
  return changes;
}

/** The stored players whose teammates these changes may have changed. */
export function playersInCompany(changes: readonly Change[]): number[] {
  return changes
    .filter(({ after }) => after.participants.length > 1 || after.player_seats.length > 1)
    .flatMap(({ after }) => after.player_seats.map(({ player_id }) => player_id));
}

async function replaceRecords(trx: Database, table: MatchTable, changes: Change[]): Promise<void> {
  const outdated = changes.filter(({ before }) => before[table].length > 0);
  if (outdated.length > 0) {
    const those = amongGames(outdated.map(({ gameId }) => gameId));
    await trx.deleteFrom(table).where(those).execute();
  }

  const written = changes.map(({ after }) => after).filter((after) => after[table].length > 0);
  if (written.length === 0) return;
  if (table === 'matches') return insertMatches(trx, written);
  const records = JSON.stringify(written.flatMap((after): object[] => after[table]));
  await sql`
    insert into ${sql.table(table)}
    select * from json_populate_recordset(null::${sql.table(table)}, ${records})
  `.execute(trx);
}

async function insertMatches(trx: Database, written: MatchRecords[]): Promise<void> {
  const keyLists = new Map(written.map(({ matches, keys }) => [matches[0]!.key_list, keys]));
  await trx
    .insertInto('key_lists')
    .values([...keyLists].map(([id, keys]) => ({ id, keys })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await trx
    .insertInto('matches')
    .values(written.flatMap(({ matches }) => matches))
    .execute();
}
