import { type Migration, Migrator, sql } from 'kysely';
import type { Database } from './database.ts';
import { initial } from './migrations/0001-initial.ts';
import { overlays } from './migrations/0002-overlays.ts';
import { matches } from './migrations/0003-matches.ts';
import { groups } from './migrations/0004-groups.ts';
import { census } from './migrations/0005-census.ts';
import { pictures } from './migrations/0006-pictures.ts';
import { erasedPlayers } from './migrations/0007-erased-players.ts';
import { scrubbing } from './migrations/0008-scrubbing.ts';

export const MIGRATIONS: Record<string, Migration> = {
  '0001-initial': initial,
  '0002-overlays': overlays,
  '0003-matches': matches,
  '0004-groups': groups,
  '0005-census': census,
  '0006-pictures': pictures,
  '0007-erased-players': erasedPlayers,
  '0008-scrubbing': scrubbing,
};

/** Resolves to the names of the migrations that ran. Safe to run from several processes at once. */
export async function runMigrations(db: Database, upTo?: string): Promise<string[]> {
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) };
  const migrator = new Migrator({ db, provider });
  const { error, results = [] } = await (upTo
    ? migrator.migrateTo(upTo)
    : migrator.migrateToLatest());
  if (error) throw error as Error;
  return results.map(({ migrationName }) => migrationName);
}

/** Gives an empty database the tables of this version, or those that it had after a migration. */
export async function migrateEmpty(db: Database, upTo?: string): Promise<void> {
  await runMigrations(db, upTo);
  await dropFormat1(db);
}

/** The migrations leave the tables of 0.1.0 in place, for their games to be moved. */
export async function dropFormat1(db: Database): Promise<void> {
  await sql`drop table if exists format1_player_games, format1_game_players, format1_games`.execute(
    db,
  );
}
