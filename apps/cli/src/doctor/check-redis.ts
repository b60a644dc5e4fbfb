import { randomUUID } from 'node:crypto';
import { CACHE_PREFIX, guardRedis, QUEUE_PREFIX } from '@restat/db';
import { type Config, describeError, FatalError, redisInfo } from '@restat/runtime';
import type { Redis } from 'ioredis';
import { withRedis } from '../connect.ts';

const ACL = '~restat:* &restat:* +@all -@dangerous +info';

/** The commands that the roles and their scripts send. KEY is a scratch key, CHANNEL a channel. */
const COMMANDS = `
  set KEY 1, get KEY, incrby KEY 1, exists KEY, expire KEY 9, pexpire KEY 9000, pttl KEY,
  rename KEY KEY, del KEY, hset KEY a 1, hsetnx KEY a 1, hincrby KEY a 1, hget KEY a, hmget KEY a,
  hgetall KEY, hkeys KEY, hvals KEY, hlen KEY, hexists KEY a, hstrlen KEY a, hrandfield KEY,
  hdel KEY a, sadd KEY a, sismember KEY a, smismember KEY a, srandmember KEY, spop KEY, srem KEY a,
  zadd KEY 1 a, zcard KEY, zcount KEY 0 1, zrange KEY 0 1, zrangebylex KEY - +, zrank KEY a,
  zscore KEY a, zmscore KEY a, zpopmin KEY, zremrangebyrank KEY 0 1, zrem KEY a, lpush KEY a,
  brpop KEY 1, ltrim KEY 0 1, lrem KEY 0 a, unlink KEY, scan 0 match KEY, time, eval return 1 KEY,
  evalsha 63143b6f8007b98c53ca2149822777b3566f9241 1 KEY, multi, exec, publish CHANNEL a,
  subscribe CHANNEL, unsubscribe CHANNEL`;

export function checkRedis(config: Config): Promise<string[]> {
  return withRedis(config, async (redis) => {
    await guardRedis(redis, config.source);
    const info = await redisInfo(redis);
    if (info.role !== 'master')
      throw new FatalError('This Redis is a replica. Point REDIS_URL at the master.');
    await tryCommands(redis);
    const maxMb = Number(info.maxmemory) / 1024 / 1024;
    return [
      info.aof_enabled === '0' && 'A restart would lose queued work. Set appendonly yes.',
      (maxMb === 0 || info.maxmemory_policy === 'noeviction') &&
        'Nothing bounds the cache. Set maxmemory 1gb and maxmemory-policy volatile-lru.',
      maxMb > 0 &&
        config.MAX_BACKLOG_MB > maxMb * 0.7 &&
        `Pending games could fill Redis. Set MAX_BACKLOG_MB to ${Math.floor(maxMb * 0.6)}, or raise maxmemory.`,
    ].filter((warning) => warning !== false);
  });
}

async function tryCommands(redis: Redis): Promise<void> {
  const refused = new Set<string>();
  const scratch = `doctor:${randomUUID()}`;
  for (const prefix of [CACHE_PREFIX, QUEUE_PREFIX]) {
    const text = COMMANDS.replaceAll('KEY', prefix + scratch).replaceAll(
      'CHANNEL',
      prefix === QUEUE_PREFIX ? prefix + scratch : `restat:${scratch}`,
    );
    for (const command of text.split(',')) {
      const [name = '', ...args] = command.trim().split(' ');
      await redis.call(name, ...args).catch((error: unknown) => {
        const message = describeError(error);
        if (/^NOPERM|unknown command/.test(message)) refused.add(name.toUpperCase());
        // Once one is refused, later ones can fail for that reason alone.
        else if (refused.size === 0)
          throw new FatalError(`Redis refuses ${name.toUpperCase()}: ${message}`);
      });
    }
  }
  if (refused.size > 0) {
    throw new FatalError(
      `This user may not run ${[...refused].join(', ')} on Restat's keys and channels. Give it: ${ACL}`,
    );
  }
}
