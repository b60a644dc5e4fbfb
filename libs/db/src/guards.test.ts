import { createDatabase, startRedis } from '@restat/testing';
import { Redis } from 'ioredis';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { connectDatabase } from './database.ts';
import {
  clearInheritedCache,
  guardDatabaseSource,
  guardMigrations,
  guardRedis,
  markRedis,
} from './guards.ts';
import { CACHE_PREFIX, QUEUE_PREFIX } from './keys.ts';
import { migrateEmpty } from './migrate.ts';

async function ownRedis() {
  const server = await startRedis();
  const redis = new Redis(server.url).on('error', () => {});
  onTestFinished(() => (redis.disconnect(), server.stop()));
  return { server, redis };
}

it('refuses a Redis of the other source, or one that evicts work', async () => {
  const { redis } = await ownRedis();
  await markRedis(redis, 'demo');
  await guardRedis(redis, 'demo');
  await expect(guardRedis(redis, 'real')).rejects.toThrow('Redis holds demo data');
  await redis.config('SET', 'maxmemory-policy', 'allkeys-lru');
  await expect(guardRedis(redis, 'demo')).rejects.toThrow('volatile-lru');
});

it('refuses a database with an old schema, or of the other source', async () => {
  const { url, drop } = await createDatabase();
  const db = connectDatabase(url, { onError() {}, silenceMs: 0 });
  const client = new pg.Client(url);
  onTestFinished(() => Promise.all([db.destroy(), client.end()]).then(drop));
  await client.connect();
  const query = async (text, values) =>
    (await client.query(text, values)).rows.map((row) => row.value);

  await expect(guardMigrations(query)).rejects.toThrow('restat migrate');
  await migrateEmpty(db);
  await guardMigrations(query);
  await guardDatabaseSource(query, 'demo', true);
  await expect(guardDatabaseSource(query, 'real', true)).rejects.toThrow(
    'Postgres holds demo data',
  );
});

it('drops the cache of a Redis that has restarted, and nothing else', async () => {
  const { server, redis } = await ownRedis();
  const [cached, queued] = [`${CACHE_PREFIX}a`, `${QUEUE_PREFIX}a`];
  await clearInheritedCache(redis);
  await redis.mset(cached, 'old', queued, 'work');
  await clearInheritedCache(redis);
  await redis.save();
  await server.kill();
  await server.start();
  expect(await redis.mget(cached, queued)).toEqual(['old', 'work']);
  await clearInheritedCache(redis);
  expect(await redis.mget(cached, queued)).toEqual([null, 'work']);
});
