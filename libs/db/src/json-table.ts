import { type RawBuilder, sql } from 'kysely';

/**
 * Rows as a table to select from. Postgres gives null for a column that the JSON lacks, so each
 * column must be a key of the rows.
 *
 *     sql`select * from ${jsonTable('usual', rows, { tier: 'smallint', earned: 'float8' })}`
 */
export function jsonTable<Row>(
  name: string,
  rows: readonly Row[],
  types: Record<keyof NoInfer<Row>, string>,
): RawBuilder<unknown> {
  const columns = Object.entries<string>(types).map(
    ([column, type]) => sql`${sql.id(column)} ${sql.raw(type)}`,
  );
  return sql`json_to_recordset(${JSON.stringify(rows)}) as ${sql.id(name)} (${sql.join(columns)})`;
}
