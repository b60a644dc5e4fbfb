import type { Tables } from '@restat/db';
import { wasRead } from '@restat/matches';
import { type RawBuilder, sql } from 'kysely';

/* Expressions over `participants` that the rollups share. */

export type Condition = RawBuilder<boolean>;

export const DAY = sql<string>`(started_at at time zone 'UTC')::date`;

/** Rows that started before this may have been deleted: see freeze-rollups.ts. */
export const FROZEN_BEFORE = sql<Date>`(select frozen_before from rollup_watermark)`;

export const COUNTS: Condition = sql`not bot and not erased`;

/**
 * The rows that the daily rollups follow. Only a game that the census has read can have been deleted,
 * so one that it reads for the first time is counted however old it is.
 */
export const FOLLOWED: Condition = sql`${COUNTS} and (
  started_at >= ${FROZEN_BEFORE}
  or started_at >= (select all_frozen_before from rollup_watermark) and not ${wasRead(sql`participants.game_id`)}
)`;

/** Some keys are not told the change, and the RP earned then stands in for it. */
export const RP_BEFORE = '(rp_after::bigint - coalesce(rp_change, rp_earned))';

/** The games that an edge rests on. The bounds keep an absurd RP out of the sums of squares. */
export const RATED = `(rp_earned is not null and not gave_up and ${RP_BEFORE} between -1000 and 100000)`;

/** Every column of a table of sums, with the SQL of its key or of what a participant adds to it. */
export interface Sums<Table extends keyof Tables, Key extends keyof Tables[Table]> {
  table: Table;
  keys: Record<Key, RawBuilder<unknown>>;
  sums: Record<Exclude<keyof Tables[Table], Key>, string>;
}

/** Adds some participants to a table of sums or, with a sign of -1, takes them off. */
export function addSums<Table extends keyof Tables, Key extends keyof Tables[Table]>(
  { table, keys, sums }: Sums<Table, Key>,
  from: RawBuilder<unknown>,
  sign: 1 | -1,
): RawBuilder<unknown> {
  const each = (write: (column: string, addend: string) => string): RawBuilder<unknown> =>
    sql.raw(
      Object.entries<string>(sums)
        .map(([column, addend]) => write(column, addend))
        .join(', '),
    );
  const keyColumns = sql.raw(Object.keys(keys).join(', '));
  const keyValues = sql.join(Object.values(keys));
  return sql`
    insert into ${sql.table(table)} as total (${keyColumns}, ${each((column) => column)})
    select ${keyValues}, ${each((_, addend) => `${sign} * coalesce(sum(${addend}), 0)`)}
    from ${from} group by ${keyValues}
    on conflict (${keyColumns}) do update
    set ${each((column) => `${column} = total.${column} + excluded.${column}`)}
  `;
}

/** Keys that are these columns as they are. */
export function columns<Name extends keyof Tables['participants'] | keyof Tables['player_seats']>(
  ...names: Name[]
): Record<Name, RawBuilder<unknown>> {
  return Object.fromEntries(names.map((name) => [name, sql.ref(name)])) as Record<
    Name,
    RawBuilder<unknown>
  >;
}
