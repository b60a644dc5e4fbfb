import type { Redis, RedisOptions } from 'ioredis';
import { CoalescingRedis } from './coalescing-redis.ts';
import type { Config } from './config.ts';
import { FatalError } from './fatal-error.ts';

/**
 * A connection that fails fast: commands reject while Redis is away instead of queueing, and a
 * connection that stays silent for `silenceMs` is dropped and made again.
 */
export function connectRedis(
  config: Config,
  { onError, silenceMs = 3000 }: { onError: (error: unknown) => void; silenceMs?: number },
): Redis {
  const url = config.REDIS_URL ?? '';
  const redis = new CoalescingRedis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    socketTimeout: silenceMs,
    connectTimeout: 3000,
    retryStrategy: (attempt) => Math.min(attempt * 50, 500),
    // After a failover the old master answers READONLY until it is left.
    reconnectOnError: (error) => error.message.includes('READONLY'),
    ...sentinelOptions(config, url.startsWith('rediss:')),
  });
  redis.on('error', (error) => {
    if (!error.message.startsWith('ERR DB index')) return onError(error);
    // ioredis would carry on in database 0, which may be another site's.
    redis.disconnect();
    onError(new FatalError('Redis has no database of that number. Correct the end of REDIS_URL.'));
  });
  return redis;
}

function sentinelOptions(config: Config, tls: boolean): Omit<RedisOptions, 'replyMapping'> {
  if (!config.REDIS_SENTINELS) return {};
  return {
    name: config.REDIS_SENTINEL_NAME,
    sentinels: config.REDIS_SENTINELS.split(',').map((address) => {
      const { hostname, port } = new URL(`redis://${address.trim()}`);
      return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) };
    }),
    sentinelUsername: config.REDIS_SENTINEL_USERNAME,
    sentinelPassword: config.REDIS_SENTINEL_PASSWORD,
    sentinelRetryStrategy: () => 250,
    sentinelCommandTimeout: 2000,
    failoverDetector: true,
    enableTLSForSentinelMode: tls,
    sentinelTLS: tls ? {} : undefined,
  };
}

/** Resolves to whether the connection became usable in time. */
export function redisReady(redis: Redis, timeoutMs: number): Promise<boolean> {
  if (redis.status === 'ready') return Promise.resolve(true);
  return new Promise((resolve) => {
    const settle = (): void => {
      clearTimeout(timer);
      redis.off('ready', settle);
      resolve(redis.status === 'ready');
    };
    const timer = setTimeout(settle, timeoutMs);
    redis.on('ready', settle);
  });
}

export async function redisInfo(redis: Redis): Promise<Record<string, string | undefined>> {
  const lines = (await redis.info()).split('\r\n');
  return Object.fromEntries(lines.map((line) => line.split(':', 2) as [string, string]));
}
