import type { Socket } from 'node:net';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import type { Tables } from './tables.ts';

export type Database = Kysely<Tables>;

/** Runs SQL, and resolves to the `value` column. */
export type Query = (text: string, values?: unknown[]) => Promise<string[]>;

export interface DatabaseOptions {
  onError: (error: unknown) => void;
  /** A connection in use that stays silent this long is dropped. 0 waits for ever. */
  silenceMs: number;
  /** Runs on each new connection before it is used. */
  verify?: (query: Query) => Promise<void>;
}

export function connectDatabase(
  url: string,
  { onError, silenceMs, verify }: DatabaseOptions,
): Database {
  const types = new pg.TypeOverrides();
  // Ids and sums stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    types,
    application_name: 'restat',
    connectionTimeoutMillis: 3000,
    idleTimeoutMillis: 60_000,
    // Frees the locks of a process that froze in mid-transaction.
    idle_in_transaction_session_timeout: 8000,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it
    async onConnect(client) {
      // The query in progress gets the same error; without a listener it would end the process.
      client.on('error', () => {});
      const socket = socketOf(client);
      socket.setTimeout(silenceMs, () => socket.destroy(new Error('Postgres went silent')));
      await verify?.(async (text, values) => {
        const { rows } = await client.query<{ value: string }>(text, values);
        return rows.map(({ value }) => value);
      });
    },
  });
  pool.on('error', onError);
  pool.on('acquire', (client) => socketOf(client).setTimeout(silenceMs));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return new Kysely({ dialect: new PostgresDialect({ pool }) });
}

function socketOf(client: pg.ClientBase): Socket {
  return (client as pg.Client).connection.stream as Socket;
}

/** The SQLSTATE of an error that Postgres itself sent. */
export function sqlState(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}
