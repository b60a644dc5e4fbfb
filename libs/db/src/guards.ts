import { FatalError, redisInfo, type Source } from '@restat/runtime';
import type { Redis } from 'ioredis';
import { clearCache } from './clear-cache.ts';
import { type Query, sqlState } from './database.ts';
import { keys, QUEUE_PREFIX } from './keys.ts';
import { MIGRATIONS } from './migrate.ts';

/* Each guard throws a FatalError that says how to fix what it found. */

const UNDEFINED_TABLE = '42P01';

/** The Redis process on which the cache was filled. */
const CACHE_SERVER_KEY = `${QUEUE_PREFIX}cache-server`;

export function refuseOtherSource(
  store: string,
  setting: string,
  held: string | null | undefined,
  source: Source,
): void {
  if (!held || held === source) return;
  const why =
    source === 'real' ? 'ER_API_KEY is set' : 'ER_API_KEY is not set, which means the demo';
  throw new FatalError(
    `${store} holds ${held} data, but ${why}. Demo and real data never mix: point ${setting} at another database.`,
  );
}

export async function guardRedis(redis: Redis, source: Source): Promise<void> {
  const info = await redisInfo(redis);
  if (parseInt(info.redis_version ?? '7') < 7) {
    throw new FatalError(`Redis ${info.redis_version} is too old. Upgrade to 7.0 or later.`);
  }
  if (info.maxmemory_policy?.startsWith('allkeys')) {
    throw new FatalError(
      `Redis has maxmemory-policy ${info.maxmemory_policy}, which could evict queued work and games that Postgres does not have yet. Set it to volatile-lru.`,
    );
  }
  refuseOtherSource('Redis', 'REDIS_URL', await redis.get(keys.source), source);
}

/** Claims an unclaimed Redis, as after a wipe. */
export async function markRedis(redis: Redis, source: Source): Promise<void> {
  const held =
    (await redis.get(keys.source)) ?? (await redis.set(keys.source, source, 'NX', 'GET'));
  refuseOtherSource('Redis', 'REDIS_URL', held, source);
}

/**
 * A Redis that was promoted or restarted may have missed the last writes, so its cache can be older
 * than Postgres: without games that were flushed, or with a player who was erased. So can one
 * that was filled before a migration.
 */
export async function clearInheritedCache(redis: Redis): Promise<void> {
  const server = `${(await redisInfo(redis)).run_id} ${Object.keys(MIGRATIONS).length}`;
  if ((await redis.get(CACHE_SERVER_KEY)) === server) return;
  await clearCache({ redis });
  await redis.set(CACHE_SERVER_KEY, server);
}

function appliedMigrations(query: Query): Promise<string[]> {
  return query('select name as value from kysely_migration order by 1').catch((error: unknown) => {
    if (sqlState(error) === UNDEFINED_TABLE) return [];
    throw error;
  });
}

export async function refuseNewerDatabase(query: Query): Promise<void> {
  const unknown = (await appliedMigrations(query)).findLast((name) => !(name in MIGRATIONS));
  if (!unknown) return;
  throw new FatalError(
    `A newer version of Restat has migrated this database (${unknown}), and this version could damage it. Run the newer one, or restore a backup into new stores.`,
  );
}

/** A role that is running already accepts newer migrations, so that an upgrade can go role by role. */
export async function guardMigrations(query: Query, { running = false } = {}): Promise<void> {
  if (!running) await refuseNewerDatabase(query);
  const applied = await appliedMigrations(query);
  // This table is there until `restat migrate` has moved the last of version 0.1.0's games.
  const [unmoved] = await query("select to_regclass('format1_player_games') as value");
  if (unmoved || Object.keys(MIGRATIONS).some((name) => !applied.includes(name))) {
    throw new FatalError('The database is not up to date. Run `restat migrate`.');
  }
}

/** For commands, which need no key: the two stores must only agree with each other. */
export async function guardPair(redis: Redis, query: Query): Promise<void> {
  const [inPostgres] = await query('select source as value from source');
  const inRedis = await redis.get(keys.source);
  if (!inPostgres || !inRedis || inPostgres === inRedis) return;
  throw new FatalError(
    `Postgres holds ${inPostgres} data, but Redis holds ${inRedis} data. Set both DATABASE_URL and REDIS_URL to the stores of one site.`,
  );
}

/** With `mark`, also claims an unclaimed database. */
export async function guardDatabaseSource(
  query: Query,
  source: Source,
  mark: boolean,
): Promise<void> {
  const read = (): Promise<string[]> => query('select source as value from source');
  let [held] = await read();
  if (!held && mark) {
    await query('insert into source values ($1) on conflict do nothing', [source]);
    [held] = await read();
  }
  refuseOtherSource('Postgres', 'DATABASE_URL', held, source);
}
