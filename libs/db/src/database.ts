import type { Socket } from 'node:net';
import { CompiledQuery, type Driver, Kysely, PostgresDialect, PostgresDriver } from 'kysely';
import pg from 'pg';
import type { Tables } from './tables.ts';

export type Database = Kysely<Tables>;

/** Runs SQL, and resolves to the `value` column. */
export type Query = (text: string, values?: unknown[]) => Promise<string[]>;

export interface DatabaseOptions {
  onError: (error: unknown) => void;
  /** A connection in use that stays silent this long is dropped. 0 waits for ever. */
  silenceMs: number;
  /** 10 by default. */
  maxConnections?: number;
  /** Runs on each new connection before it is used. */
  verify?: (query: Query) => Promise<void>;
}

export const PG_TYPES = new pg.TypeOverrides();
// Ids and sums stay far below 2^53.
PG_TYPES.setTypeParser(pg.types.builtins.INT8, Number);

/** How long a process that froze or was cut off in mid-transaction keeps its locks. */
const STALLED_AFTER_MS = 8000;

/**
 * Postgres times out a transaction that is idle, but not one whose client stopped in the middle of
 * sending a statement. Whoever waited for its locks comes back on a new connection, and runs this.
 */
const END_STALLED_SESSIONS = `
  select pg_terminate_backend(pid) from pg_stat_activity
  where application_name = 'restat' and usename = current_user and datname = current_database()
    and state = 'active' and wait_event = 'ClientRead'
    and state_change < now() - interval '${STALLED_AFTER_MS} ms'`;

/**
 * Sets the timeout in each transaction: PgBouncer refuses it as a startup parameter, and in
 * transaction mode does not keep a session's settings.
 */
class TimedTransactionsDriver extends PostgresDriver {
  override async beginTransaction(
    ...[connection, settings]: Parameters<Driver['beginTransaction']>
  ): Promise<void> {
    await super.beginTransaction(connection, settings);
    await connection.executeQuery(
      CompiledQuery.raw(`set local idle_in_transaction_session_timeout = ${STALLED_AFTER_MS}`),
    );
  }
}

export function connectDatabase(
  url: string,
  { onError, silenceMs, maxConnections = 10, verify }: DatabaseOptions,
): Database {
  const idle = new Set<Socket>();
  // What silenced one has most likely silenced all, and each would cost a query its wait.
  const dropWithIdle = (silent: Socket): void => {
    for (const socket of [...idle, silent]) socket.destroy(new Error('Postgres went silent'));
  };
  const pool = new pg.Pool({
    connectionString: url,
    types: PG_TYPES,
    max: maxConnections,
    application_name: 'restat',
    connectionTimeoutMillis: 3000,
    idleTimeoutMillis: 60_000,
    async onConnect(client) {
      // The query in progress gets the same error; without a listener it would end the process.
      client.on('error', () => {});
      const socket = socketOf(client);
      socket.setTimeout(silenceMs).on('timeout', () => dropWithIdle(socket));
      socket.on('close', () => idle.delete(socket));
      await client.query(END_STALLED_SESSIONS);
      await verify?.(async (text, values) => {
        const { rows } = await client.query<{ value: string }>(text, values);
        return rows.map(({ value }) => value);
      });
    },
  });
  pool.on('error', onError);
  pool.on('acquire', (client) => idle.delete(socketOf(client).setTimeout(silenceMs)));
  pool.on('release', (_error, client) => {
    const socket = socketOf(client).setTimeout(0);
    if (!socket.destroyed) idle.add(socket);
  });
  const createDriver = (): Driver => new TimedTransactionsDriver({ pool });
  return new Kysely({ dialect: Object.assign(new PostgresDialect({ pool }), { createDriver }) });
}

function socketOf(client: pg.ClientBase): Socket {
  return (client as pg.Client).connection.stream as Socket;
}

/** The SQLSTATE of an error that Postgres itself sent. */
export function sqlState(error: unknown): string | undefined {
  return error instanceof pg.DatabaseError ? error.code : undefined;
}
