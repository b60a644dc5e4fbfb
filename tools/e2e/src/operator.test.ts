import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { findPlayer } from '@restat/players';
import { exec } from '@restat/redis-queues';
import { createDatabase, repositoryPath, startProxy } from '@restat/testing';
import { eventually } from '@restat/work/fixture';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { RoleProcess } from './role-process.ts';
import { SiteClient } from './site-client.ts';
import { sharedStack } from './test-stack.ts';

const KEY = 'a-key-that-must-stay-secret';
const ROLES = ['api', 'worker', 'scheduler'];

const stack = sharedStack({
  env: { OPS_PORT: '0', DATA_DIR: tmpdir(), ER_API_KEY: KEY },
  simulator: { key: KEY },
});
const status = async () => (await stack.site.admin.get('/api/admin/status')).body;
const ops = (role, path) => fetch(stack.running(role)[0].opsUrl + path);
const metricsOf = async (role) => (await ops(role, '/metrics')).text();

it('needs the token, and has no admin routes or hooks without the settings', async () => {
  expect((await stack.site.get('/api/admin/status')).status).toBe(401);
  const intruder = new SiteClient(stack.url, { authorization: 'Bearer wrong' });
  expect((await intruder.post('/api/admin/pause')).status).toBe(401);
  const closed = await stack.start('api', { ADMIN_TOKEN: undefined, HOOK_SECRET: undefined });
  expect((await new SiteClient(closed.url).admin.get('/api/admin/status')).status).toBe(404);
  expect((await new SiteClient(closed.url).post('/hooks/nginx-rtmp/undefined')).status).toBe(404);
  await closed.kill();
});

it('pauses the queue and learns why a player is stale', async () => {
  const { admin } = stack.site;
  stack.sim.addPlayer('Stale', { games: 1 });
  await stack.site.renew('Stale');
  await admin.post('/api/admin/pause');
  await stack.site.renew('Stale', '?wait=0');
  const { findings } = (await admin.get('/api/admin/players/stale')).body;
  expect(findings).toContain('A renewal waits in the click lane, at position 1.');
  expect(findings).toContain('The queue is paused.');
  const { redis } = await status();
  expect(redis.lanes[0]).toMatchObject({ lane: 'click', depth: 1 });
  expect(redis.processes.find(({ role }) => role === 'scheduler').name).toBe(redis.leader);
  await admin.post('/api/admin/resume');
  await stack.idle();
});

it('retries a dead letter, and finds no secret in it or in any log', async () => {
  stack.sim.fail({ nickname: 'Stale', fault: 'forbidden', times: 3 });
  await stack.site.renew('Stale');
  const failed = await status();
  const [{ id, reason }] = failed.redis.deadLetters;
  expect(reason).toContain('bad_api_key');
  expect((await stack.site.admin.post('/api/admin/dead-letters/retry', { id })).status).toBe(204);
  await eventually(status).toMatchObject({ redis: { deadLetters: [] } });

  const { state } = await findPlayer(stack.store, 'Stale');
  const everything = [JSON.stringify(failed), ...stack.processes.map((one) => one.output())].join();
  for (const secret of [KEY, state.token.value, state.userCode])
    expect(everything).not.toContain(secret);
});

it('sees rows that were set aside, and retries them', async () => {
  const { site, sim, store } = stack;
  await store.db.schema
    .alterTable('participants')
    .addCheckConstraint('unlucky', sql`kills <> 1313`)
    .execute();
  const player = sim.addPlayer('Unlucky');
  player.play(1, { row: { gameId: null } });
  const [gameId] = player.play(1, { row: { playerKill: 1313 } });
  await site.renew('Unlucky');
  await stack.flushed();
  const { setAside } = (await status()).postgres;
  expect(new Set(setAside.map((row) => row.gameId))).toEqual(new Set([gameId, null]));

  const { id } = setAside.find((row) => row.gameId === gameId);
  const retry = () => site.admin.post(`/api/admin/set-aside/${id}/retry`);
  expect((await retry()).body.detail).toContain('unlucky');
  await store.db.schema.alterTable('participants').dropConstraint('unlucky').execute();
  expect((await retry()).status).toBe(204);
  expect((await site.admin.post('/api/admin/cache/clear')).status).toBe(204);
  expect((await site.profile('Unlucky')).history).toMatchObject({ games: 1, skipped: 1 });
});

it('reads the metrics that the alert rules use', async () => {
  const pages = (await Promise.all(ROLES.map(metricsOf))).join('\n');
  const used = readFileSync(repositoryPath('deploy/alerts.yml'), 'utf8').match(/restat_\w+/g);
  for (const metric of used) expect(pages).toMatch(new RegExp(`^${metric}\\{`, 'm'));
});

it('is told the same of every duty by the API, the metrics and the doctor', async () => {
  const { redis, pending } = stack.store;
  const multi = redis.multi();
  pending.queueAdd(multi, { group: '999999', id: 'torn', summary: '{"patch":', body: '' });
  await exec(multi);
  onTestFinished(() => pending.removeGroup('999999'));
  const read = async () => (await stack.site.admin.get('/api/admin/duties')).body.duties;
  await eventually(read).toContainEqual(
    expect.objectContaining({ name: 'flush', state: 'failing' }),
  );

  const [duties, metrics, doctor] = await Promise.all([
    read(),
    metricsOf('scheduler'),
    stack.restat(['doctor']),
  ]);
  expect(doctor.code).toBe(0);
  for (const { name, state, reason } of duties) {
    // A duty that is well may pass from one of these to the other between two readings.
    const same = ['idle', 'working'].includes(state) ? '(idle|working)' : state;
    expect(metrics).toMatch(
      new RegExp(`^restat_duty_state\\{duty="${name}",state="${same}".* 1$`, 'm'),
    );
    expect(doctor.output).toMatch(
      state === 'failing' ? `Failing: ${name}. ${reason}` : new RegExp(` ${name}: ${same}\\.`),
    );
  }
  expect((await status()).alarms).toEqual([expect.stringMatching(/^Failing: flush\. .*JSON/)]);
});

it('is told by the doctor what to fix', async () => {
  const away = await startProxy(Number(new URL(stack.env.DATABASE_URL).port));
  onTestFinished(() => away.close());
  await away.cut();
  const { code, output } = await stack.restat(['doctor'], {
    ER_API_KEY: 'wrong-key',
    DATABASE_URL: `postgres://user:hunter2@127.0.0.1:${away.port}/restat`,
  });
  expect(code).toBe(1);
  expect(output).toMatch(/FAIL {2}Postgres: .*correct DATABASE_URL/);
  expect(output).toContain('Copy ER_API_KEY again');
  expect(output).not.toMatch(/hunter2|wrong-key/);
});

it('is told why a Redis that answers takes no writes', async () => {
  await eventually(status).toMatchObject({ alarms: [] });
  await stack.store.redis.config('SET', 'min-replicas-to-write', '1');
  onTestFinished(() => stack.store.redis.config('SET', 'min-replicas-to-write', '0'));
  const refusal = expect.stringMatching(/^Redis is refusing work.*NOREPLICAS/);
  expect((await status()).alarms).toContainEqual(refusal);
  const { findings } = (await stack.site.admin.get('/api/admin/players/Ann')).body;
  expect(findings).toContainEqual(refusal);
});

it('is told why a role refuses to start', async () => {
  async function refusal(role, env) {
    const started = new RoleProcess(role, env);
    onTestFinished(() => started.kill());
    expect(await started.exitCode).toBe(78);
    return started.output();
  }
  const { env, url } = stack;
  const empty = await createDatabase();
  onTestFinished(() => empty.drop());
  const [settings, source, schema, port] = await Promise.all([
    refusal('worker', { PORT: 'eighty', ER_API_RPS: '-1', REDIS_URL: 'http://user:hunter2@host' }),
    refusal('worker', { ...env, ER_API_KEY: undefined }),
    refusal('scheduler', { ...env, DATABASE_URL: empty.url }),
    refusal('api', { ...env, PORT: new URL(url).port }),
  ]);
  for (const name of ['PORT', 'ER_API_RPS', 'REDIS_URL', 'DATABASE_URL', 'ER_API_KEY'])
    expect(settings).toContain(name);
  expect(settings).not.toContain('hunter2');
  expect(source).toMatch(/Redis holds real data.*point REDIS_URL at another/);
  expect(schema).toContain('restat migrate');
  expect(port).toContain('is in use');
});

it('sees every role unhealthy without Redis, and no old cache when it comes back', async () => {
  const health = () => Promise.all(ROLES.map(async (role) => (await ops(role, '/healthz')).status));
  const ann = stack.sim.addPlayer('Ann', { games: 3 });
  await stack.site.renew('Ann');
  await stack.flushed();
  await stack.store.redis.save();
  ann.play(2);
  await stack.site.renew('Ann');
  await stack.flushed();
  await eventually(health).toEqual([200, 200, 200]);

  await stack.redisServer.kill();
  await eventually(health).toEqual([503, 503, 503]);
  await stack.redisServer.start();
  await eventually(health).toEqual([200, 200, 200]);
  await eventually(() => stack.site.profile('Ann')).toMatchObject({
    possiblyBehind: false,
    history: { games: 5 },
  });
});
