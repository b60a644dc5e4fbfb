import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as testing from '@restat/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ownStack, sharedStack } from './test-stack.ts';

const operations = readFileSync(testing.repositoryPath('docs/operations.md'), 'utf8');
const documentedRules = (user) =>
  new RegExp(`^ACL SETUSER ${user} on >password (.*?)( +#.*)?$`, 'm').exec(operations)[1];

describe('the doctor and the console', () => {
  const stack = sharedStack();
  const alarms = async () => (await stack.site.admin.get('/api/admin/status')).body.alarms;

  async function doctorAs(rules) {
    await stack.store.redis.acl('SETUSER', 'site', 'reset', 'on', '>pw', ...rules.split(' '));
    return stack.restat(['doctor'], { REDIS_URL: stack.env.REDIS_URL.replace('//', '//site:pw@') });
  }

  it.for([
    ['resetchannels', 'PUBLISH, SUBSCRIBE'],
    ['-@scripting', 'EVAL, EVALSHA'],
    ['-@blocking -zadd', 'ZADD, BRPOP'],
    ['-multi', 'MULTI'],
    ['resetkeys ~restat:queue:*', 'SET, GET'],
  ])('name what a Redis user with %s lacks', async ([rule, commands]) => {
    const { code, output } = await doctorAs(`${documentedRules('restat')} ${rule}`);
    expect(output).toContain(`FAIL  Redis: This user may not run ${commands}`);
    expect(output).toContain(documentedRules('restat'));
    expect(code).toBe(1);
  });

  it('pass the documented user, and leave no key behind', async () => {
    expect(await doctorAs(documentedRules('restat'))).toMatchObject({ code: 0 });
    expect(await stack.store.redis.keys('*doctor*')).toEqual([]);
    expect(await alarms()).toEqual([]);
  });

  it('say why a Redis that answers takes no writes', async () => {
    await stack.store.redis.config('SET', 'min-replicas-to-write', '1');
    onTestFinished(() => stack.store.redis.config('SET', 'min-replicas-to-write', '0'));
    expect((await stack.restat(['doctor'])).output).toMatch(/FAIL {2}Redis: .*NOREPLICAS/);
    const refusal = expect.stringMatching(/^Redis is refusing work.*NOREPLICAS/);
    expect(await alarms()).toContainEqual(refusal);
    const { findings } = (await stack.site.admin.get('/api/admin/players/Ann')).body;
    expect(findings).toContainEqual(refusal);
  });

  it('find a Postgres that is read-only, and a user who may only read', async () => {
    const doctorWith = async (option) => {
      const DATABASE_URL = `${stack.env.DATABASE_URL}?options=${encodeURIComponent(`-c ${option}`)}`;
      return (await stack.restat(['doctor'], { DATABASE_URL })).output;
    };
    expect(await doctorWith('default_transaction_read_only=on')).toMatch(
      /FAIL {2}Postgres: .*read-only/,
    );
    expect(await doctorWith('role=pg_read_all_data')).toMatch(
      /FAIL {2}Postgres: This user may not read and write .*players/,
    );
  });
});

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
