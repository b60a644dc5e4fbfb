import { Redis } from 'ioredis';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { createDatabase, startPostgres, startProxy, startRedis } from './index.ts';

async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

function connect(url, options = {}) {
  const redis = new Redis(url, options).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

test('a persistent Redis keeps its data across kill -9', async () => {
  const server = await startRedis({ persistent: true, args: ['--maxmemory', '8mb'] });
  onTestFinished(() => server.stop());
  await connect(server.url).set('key', 'kept');
  await server.kill();
  await server.start();
  const redis = connect(server.url);
  expect(await redis.get('key')).toBe('kept');
  expect(await redis.info('memory')).toMatch(/maxmemory:8388608[^]*policy:volatile-lru/);
});

test('Postgres keeps its data across kill -9', async () => {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  await query(server.url, 'create table kept as select 1 as one');
  await server.kill();
  await server.start();
  expect(await query(server.url, 'table kept')).toEqual([{ one: 1 }]);
});

test('a shared database is UTF-8 until it is dropped', async () => {
  const database = await createDatabase();
  expect(await query(database.url, 'show server_encoding')).toEqual([{ server_encoding: 'UTF8' }]);
  await database.drop();
  await expect(query(database.url, 'select')).rejects.toThrow('does not exist');
});

test('the proxy silences, cuts and restores connections', async () => {
  const server = await startRedis();
  const proxy = await startProxy(server.port);
  onTestFinished(() => proxy.close().then(server.stop));
  const url = `redis://127.0.0.1:${proxy.port}`;
  const once = { retryStrategy: null, commandTimeout: 1000 };
  const silenced = connect(url, once);
  await silenced.ping();
  proxy.silence();
  await expect(silenced.ping()).rejects.toThrow('timed out');
  await proxy.cut();
  await expect(connect(url, once).ping()).rejects.toThrow('closed');
  await proxy.restore();
  expect(await connect(url).ping()).toBe('PONG');
});
