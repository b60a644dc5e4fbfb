import {
  announce,
  connectRedis,
  errorReporter,
  every,
  FatalError,
  redisReady,
  type Role,
} from '@restat/runtime';
import { sql } from 'kysely';
import { connectDatabase, type Database, type DatabaseOptions, type Query } from './database.ts';
import {
  clearInheritedCache,
  guardDatabaseSource,
  guardMigrations,
  guardRedis,
  markRedis,
} from './guards.ts';
import { createStore, type Store } from './store.ts';

export const STORE_SETTINGS = ['REDIS_URL', 'DATABASE_URL'] as const;

const GUARD_EVERY_MS = 10_000;
const FIRST_CONNECT_MS = 3000;
const ANALYTICS_POOL = { maxConnections: 2, silenceMs: 30_000 };

/** For roles that share a process to fit a small server. Each connection takes some megabytes in Postgres. */
const FRUGAL = { maxConnections: 4, cacheBytes: 24 * 2 ** 20 };

export interface StoreOptions {
  redisSilenceMs: number;
  postgresSilenceMs: number;
  /** For a role that is of use while Redis is down. */
  startsWithoutRedis?: boolean;
}

/**
 * Connects a role to stores that are safe to use, and ends it if they stop being so. Postgres may
 * be down, since each new connection to it is checked.
 */
export async function openStore(role: Role, options: StoreOptions): Promise<Store> {
  const { config, log, fail, onStop } = role;
  const reporter = (doing: string): ((error: unknown) => void) => {
    const report = errorReporter(log, doing);
    return (error) => (error instanceof FatalError ? fail(error) : report(error));
  };
  const [redisFailed, postgresFailed] = [reporter('Redis'), reporter('Postgres')];

  const redis = connectRedis(config, { onError: redisFailed, silenceMs: options.redisSilenceMs });
  while (!(await redisReady(redis, FIRST_CONNECT_MS)) && !options.startsWithoutRedis);
  // Neither store is claimed until both have been looked at.
  await guardRedis(redis, config.source).catch(redisFailed);

  let running = false;
  const verify = async (query: Query): Promise<void> => {
    try {
      await guardMigrations(query, { running });
      await guardDatabaseSource(query, config.source, true);
      running = true;
    } catch (error) {
      postgresFailed(error);
      throw error;
    }
  };
  const connect = (pool: Pick<DatabaseOptions, 'silenceMs' | 'maxConnections'>): Database =>
    connectDatabase(config.DATABASE_URL ?? '', { ...pool, onError: postgresFailed, verify });
  const limits = role.sharesProcess ? FRUGAL : undefined;
  const db = connect({
    silenceMs: options.postgresSilenceMs,
    maxConnections: limits?.maxConnections,
  });
  await pingDatabase(db).catch(postgresFailed);

  const claimRedis = async (): Promise<void> => {
    await guardRedis(redis, config.source);
    await markRedis(redis, config.source);
    await clearInheritedCache(redis);
  };
  await claimRedis().catch(redisFailed);
  redis.on('ready', () => void claimRedis().catch(redisFailed));
  const guard = every(GUARD_EVERY_MS, claimRedis, redisFailed);
  const withdraw = announce(redis, role);
  // The connections close with the process.
  onStop(() => Promise.all([guard.stop(), withdraw()]));
  return createStore(redis, db, connect(ANALYTICS_POOL), limits?.cacheBytes);
}

export async function pingDatabase(db: Database): Promise<void> {
  await sql`select 1`.execute(db);
}
