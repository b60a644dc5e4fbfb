import type { Database } from '@restat/db';
import { byMeasure, type Measure, perMinute } from '@restat/stats';
import { sql } from 'kysely';
import { amongGames } from './match-records.ts';

/** A player's measures per minute in each of these games that has been flushed. */
export async function loadRates(
  db: Database,
  playerId: number,
  gameIds: readonly number[],
): Promise<Record<Measure, number | null>[]> {
  const { rows } = await sql<{ measures: (number | null)[]; duration_seconds: number }>`
    select measures, duration_seconds from player_seats join participants using (game_id, seat)
    where player_id = ${playerId} and ${amongGames(gameIds)}
  `.execute(db);
  return rows.map(({ measures, duration_seconds }) =>
    byMeasure((_, index) => perMinute(measures[index] ?? null, duration_seconds)),
  );
}
