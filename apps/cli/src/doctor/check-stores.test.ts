import { readFileSync } from 'node:fs';
import { markRedis } from '@restat/db';
import { repositoryPath } from '@restat/testing';
import { sharedServices } from '@restat/work/fixture';
import { expect, it, onTestFinished } from 'vitest';
import { checkPostgres } from './check-postgres.ts';
import { checkRedis } from './check-redis.ts';

const services = sharedServices([]);

const operations = readFileSync(repositoryPath('docs/operations.md'), 'utf8');
const [, DOCUMENTED] = /^ACL SETUSER restat on >password (.*?)( +#.*)?$/m.exec(operations);

async function checkRedisAs(rules) {
  const { store, config } = services;
  await store.redis.acl('SETUSER', 'site', 'reset', 'on', '>pw', ...rules.split(' '));
  return checkRedis({ ...config, REDIS_URL: config.REDIS_URL.replace('//', '//site:pw@') });
}

it.for([
  ['resetchannels', 'PUBLISH, SUBSCRIBE'],
  ['-@scripting', 'EVAL, EVALSHA'],
  ['-@blocking -zadd', 'ZADD, BRPOP'],
  ['-multi', 'MULTI'],
  ['resetkeys ~restat:queue:*', 'SET, GET'],
])('names what a Redis user with %s lacks', async ([rule, commands]) => {
  const check = checkRedisAs(`${DOCUMENTED} ${rule}`);
  await expect(check).rejects.toThrow(`This user may not run ${commands}`);
  await expect(check).rejects.toThrow(DOCUMENTED);
});

it('passes the documented Redis user, and leaves no key behind', async () => {
  await checkRedisAs(DOCUMENTED);
  expect(await services.store.redis.keys('*doctor*')).toEqual([]);
});

it('says why a Redis that answers takes no writes', async () => {
  const { redis } = services.store;
  await redis.config('SET', 'min-replicas-to-write', '1');
  onTestFinished(() => redis.config('SET', 'min-replicas-to-write', '0'));
  await expect(checkRedis(services.config)).rejects.toThrow('NOREPLICAS');
});

it('finds a Redis that holds the other source', async () => {
  await markRedis(services.store.redis, 'demo');
  const check = checkRedis({ ...services.config, source: 'real' });
  await expect(check).rejects.toThrow('point REDIS_URL at another');
});

it.for([
  ['default_transaction_read_only=on', /read-only/],
  ['role=pg_read_all_data', /This user may not read and write .*players/],
])('finds a Postgres with %s', async ([option, fault]) => {
  const { config } = services;
  const DATABASE_URL = `${config.DATABASE_URL}?options=${encodeURIComponent(`-c ${option}`)}`;
  await expect(checkPostgres({ ...config, DATABASE_URL })).rejects.toThrow(fault);
});
