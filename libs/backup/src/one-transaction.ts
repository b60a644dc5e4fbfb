import { pipeline } from 'node:stream/promises';
import { type Driver, Kysely, PostgresDialect, PostgresDriver, sql } from 'kysely';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { type Database, PG_TYPES } from '@restat/db';

/** Lets code that has transactions of its own run as part of the one that is open. */
class JoinedDriver extends PostgresDriver {
  override async beginTransaction(): Promise<void> {}
  override async commitTransaction(): Promise<void> {}
  override async rollbackTransaction(): Promise<void> {}
}

export interface Session {
  db: Database;
  /** The same connection, for COPY. */
  client: pg.ClientBase;
}

export function copyInto(
  { db, client }: Session,
  table: string,
  columns: string[],
  rows: AsyncIterable<Buffer>,
): Promise<void> {
  const names = sql.join(columns.map((name) => sql.id(name)));
  const copy = sql`copy ${sql.id(table)} (${names}) from stdin`;
  return pipeline(rows, client.query(copyFrom(copy.compile(db).sql)));
}

/**
 * Runs `work` in one transaction. It may last for hours and wait on a slow pipe, so it is not held
 * to the timeouts of `connectDatabase`.
 */
export async function inOneTransaction<T>(
  url: string,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const client = new pg.Client({
    connectionString: url,
    types: PG_TYPES,
    application_name: 'restat backup',
  });
  // The query in progress gets the same error.
  client.on('error', () => {});
  await client.connect();
  const pool = {
    connect: () => Promise.resolve(Object.assign(client, { release() {} })),
    end: () => Promise.resolve(),
  };
  const createDriver = (): Driver => new JoinedDriver({ pool });
  const dialect = Object.assign(new PostgresDialect({ pool }), { createDriver });
  try {
    await client.query(`
      begin;
      set local statement_timeout = 0;
      set local idle_in_transaction_session_timeout = 0;
      set local datestyle = 'ISO, YMD'`);
    const result = await work({ db: new Kysely({ dialect }), client });
    await client.query('commit');
    return result;
  } finally {
    await client.end();
  }
}
