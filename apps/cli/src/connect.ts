import {
  connectDatabase,
  createStore,
  type Database,
  type DatabaseOptions,
  guardMigrations,
  guardPair,
  pingDatabase,
  type Store,
} from '@restat/db';
import { FEATURES } from '@restat/features';
import {
  type Config,
  connectRedis,
  describeError,
  FatalError,
  redisReady,
  silentRole,
} from '@restat/runtime';
import { createServices, type Services } from '@restat/work';
import type { Redis } from 'ioredis';

const CONNECT_MS = 3000;

/** Runs `use` on a Redis that answers, or throws a FatalError that says what to look at. */
export async function withRedis<T>(config: Config, use: (redis: Redis) => Promise<T>): Promise<T> {
  if (!config.REDIS_URL) throw new FatalError('REDIS_URL is not set.');
  let cause: unknown = 'no answer';
  const onError = (error: unknown): void => {
    if (!(cause instanceof FatalError)) cause = error;
  };
  const redis = connectRedis(config, { onError });
  try {
    if (await redisReady(redis, CONNECT_MS)) return await use(redis);
    const sentinels = config.REDIS_SENTINELS ? ' and the REDIS_SENTINEL settings' : '';
    throw unreachable('Redis', `REDIS_URL${sentinels}`, cause);
  } finally {
    redis.disconnect();
  }
}

/** Likewise for Postgres. Its queries may take as long as they need. */
export async function withDatabase<T>(
  config: Config,
  use: (db: Database) => Promise<T>,
  verify?: DatabaseOptions['verify'],
): Promise<T> {
  if (!config.DATABASE_URL) throw new FatalError('DATABASE_URL is not set.');
  const db = connectDatabase(config.DATABASE_URL, { onError: () => {}, silenceMs: 0, verify });
  try {
    await pingDatabase(db).catch((cause: unknown) => {
      throw unreachable('Postgres', 'DATABASE_URL', cause);
    });
    return await use(db);
  } finally {
    await db.destroy();
  }
}

export function withServices<T>(
  config: Config,
  use: (services: Services) => Promise<T>,
): Promise<T> {
  const servicesOn = (store: Store): Services =>
    createServices(silentRole(config), store, FEATURES);
  return withRedis(config, (redis) =>
    withDatabase(
      config,
      (db) => use(servicesOn(createStore(redis, db))),
      async (query) => {
        await guardMigrations(query);
        await guardPair(redis, query);
      },
    ),
  );
}

function unreachable(store: string, settings: string, cause: unknown): FatalError {
  if (cause instanceof FatalError) return cause;
  const isDown =
    cause instanceof AggregateError || (cause as { syscall?: string }).syscall === 'connect';
  const fix = isDown ? 'Start it, or correct' : 'Correct';
  return new FatalError(`Cannot use ${store} (${describeError(cause)}). ${fix} ${settings}.`);
}
