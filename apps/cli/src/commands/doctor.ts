import { setTimeout as sleep } from 'node:timers/promises';
import { EternalReturn, Transport, type UpstreamError } from '@restat/eternal-return';
import { type Config, describeError, FatalError, redisInfo } from '@restat/runtime';
import { guardDatabaseSource, guardMigrations, guardRedis } from '@restat/store';
import type { Redis } from 'ioredis';
import { withDatabase, withRedis } from '../connect.ts';

/** A check throws its fault, and resolves to any advice. */
type Check = (config: Config) => Promise<string[] | void>;

const nothing = (): Promise<void> => Promise.resolve();

const CHECKS: Record<string, Check> = {
  Redis: (config) => withRedis(config, (redis) => checkRedis(redis, config)),
  Postgres: (config) => withDatabase(config, nothing),
  Migrations: (config) =>
    withDatabase(config, nothing, async (query) => {
      await guardMigrations(query);
      await guardDatabaseSource(query, config.source, false);
    }),
  Key: checkKey,
};

export async function doctor(config: Config): Promise<void> {
  for (const [name, check] of Object.entries(CHECKS)) {
    try {
      const advice = (await check(config)) ?? [];
      console.log([`ok    ${name}`, ...advice].join('\n      '));
    } catch (error) {
      console.log(`FAIL  ${name}: ${describeError(error)}`);
      process.exitCode = 1;
    }
  }
}

async function checkRedis(redis: Redis, config: Config): Promise<string[]> {
  await guardRedis(redis, config.source);
  const info = await redisInfo(redis);
  if (info.role !== 'master')
    throw new FatalError('This Redis is a replica. Point REDIS_URL at the master.');
  const maxMb = Number(info.maxmemory) / 1024 / 1024;
  return [
    info.aof_enabled === '0' && 'A restart would lose queued work. Set appendonly yes.',
    (maxMb === 0 || info.maxmemory_policy === 'noeviction') &&
      'Nothing bounds the cache. Set maxmemory 1gb and maxmemory-policy volatile-lru.',
    maxMb > 0 &&
      config.MAX_BACKLOG_MB > maxMb * 0.7 &&
      `Pending games could fill Redis. Set MAX_BACKLOG_MB to ${Math.floor(maxMb * 0.6)}, or raise maxmemory.`,
  ].filter((advice) => advice !== false);
}

const KEY_ATTEMPTS = 3;

async function checkKey({
  ER_API_KEY: key,
  ER_API_URL: url = '',
  ER_API_TIMEOUT_SECONDS,
}: Config): Promise<string[] | void> {
  if (!key) return ['ER_API_KEY is not set, so this is the demo. Set it for real data.'];
  const transport = new Transport(ER_API_TIMEOUT_SECONDS * 1000);
  const api = new EternalReturn({ url, key, transport, beforeCall: nothing });
  try {
    for (let attempt = 1; ; attempt++) {
      const error = await api.seasons().then(
        () => null,
        (error: UpstreamError) => error,
      );
      if (!error) return;
      // Only a key that the gateway knows can be throttled.
      if (error.fault === 'throttled')
        return ['The key is at its limit now. If that lasts, lower ER_API_RPS.'];
      if (error.fault !== 'forbidden') {
        throw new FatalError(
          `The game's API does not answer properly (${error.message}). Check the network and ER_API_URL.`,
        );
      }
      if (attempt === KEY_ATTEMPTS)
        throw new FatalError(
          "The game's API refuses the key. Copy ER_API_KEY again from the developer portal.",
        );
      await sleep(1100);
    }
  } finally {
    await transport.close();
  }
}
