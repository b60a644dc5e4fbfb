import type { Database } from '@restat/db';
import type { Feature } from '@restat/work';
import { type RawBuilder, sql } from 'kysely';

/**
 * Every table of the migrations, each after those that it refers to. The database may hold others,
 * which are not ours to copy or to empty. A test fails while no feature lists one of ours.
 */
export function tablesOf(features: readonly Feature[]): string[] {
  return features.flatMap(({ tables = [] }) => tables);
}

/** Those of them that this database has, with their columns. */
export async function storedTables(
  db: Database,
  features: readonly Feature[],
): Promise<{ name: string; columns: string[] }[]> {
  const { rows } = await sql<{ name: string; columns: string[] }>`
    select name, array_agg(attname::text order by attnum) as columns
    from unnest(${tablesOf(features)}::text[]) with ordinality as listed (name, place)
    join pg_attribute on attrelid = to_regclass(name)
    where attnum > 0 and not attisdropped and attgenerated = ''
    group by name, place order by place
  `.execute(db);
  return rows;
}

export function nameList(names: readonly string[]): RawBuilder<unknown> {
  return sql.join(names.map((name) => sql.id(name)));
}

/** Undoes every migration. */
export async function dropSchema(db: Database, features: readonly Feature[]): Promise<void> {
  await sql`
    drop view player_games;
    drop function archived_row;
    drop table ${nameList(tablesOf(features))}, kysely_migration
  `.execute(db);
}
