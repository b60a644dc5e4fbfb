import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as testing from '@restat/testing';
import { expect, it, onTestFinished } from 'vitest';
import { ownStack } from './test-stack.ts';

const operations = readFileSync(testing.repositoryPath('docs/operations.md'), 'utf8');
const documentedRules = (user) =>
  new RegExp(`^ACL SETUSER ${user} on >password (.*?)( +#.*)?$`, 'm').exec(operations)[1];

/** The commands run since the last call, less those that only this test and the Sentinel send. */
async function takeCommands(redis) {
  const names = (await redis.info('commandstats')).match(/(?<=cmdstat_)\w+/g);
  await redis.config('RESETSTAT');
  return names.filter((name) => !['acl', 'client', 'config', 'ping'].includes(name));
}

it('runs as the documented users of a Redis and of its Sentinel', async () => {
  const stack = await ownStack({ roles: [] });
  const { redis } = stack.store;
  await redis.acl('SETUSER', 'restat', 'on', '>pw', ...documentedRules('restat').split(' '));

  const [folder, port] = [await testing.temporaryFolder('sentinel'), await testing.freePort()];
  const settings = [
    'bind 127.0.0.1',
    `port ${port}`,
    'user default off',
    `user watcher on >other ${documentedRules('watcher')}`,
    `sentinel monitor restat 127.0.0.1 ${stack.redisServer.port} 1`,
  ];
  writeFileSync(join(folder, 'sentinel.conf'), settings.join('\n'));
  const { path, env } = await testing.findProgram('redis-server');
  const sentinel = testing.runCommand([path, 'sentinel.conf', '--sentinel'], { cwd: folder, env });
  onTestFinished(() => sentinel.end('SIGKILL').then(() => rmSync(folder, { recursive: true })));
  await sentinel.printed(/\+monitor/);

  const access = {
    REDIS_URL: 'redis://restat:pw@master/0',
    REDIS_SENTINELS: `127.0.0.1:${port}`,
    REDIS_SENTINEL_USERNAME: 'watcher',
    REDIS_SENTINEL_PASSWORD: 'other',
  };
  const [api] = await Promise.all(
    ['api', 'worker', 'scheduler'].map((role) => stack.start(role, access)),
  );
  stack.sim.addPlayer('Ann', { games: 12 });
  const reply = await fetch(`${api.url}/api/players/Ann/renew`, { method: 'POST' });
  expect(await reply.json()).toMatchObject({ status: 'renewed' });
  await stack.flushed();
  expect(await stack.restat(['cache', 'clear'], access)).toMatchObject({ code: 0 });
  const byRoles = await takeCommands(redis);
  expect(await stack.restat(['doctor'], access)).toMatchObject({ code: 0 });
  const byDoctor = await takeCommands(redis);
  expect(
    byRoles.filter((name) => !byDoctor.includes(name)),
    'missing from check-redis.ts',
  ).toEqual([]);
  expect(await redis.acl('LOG')).toEqual([]);

  const refused = await stack.restat(['cache', 'clear'], {
    ...access,
    REDIS_SENTINEL_PASSWORD: 'wrong',
  });
  expect(refused.output).toMatch(/password is refused.*REDIS_SENTINEL/);
});
