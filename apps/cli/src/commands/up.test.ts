import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { DEMO_NICKNAMES } from '@restat/simulator/demo-nicknames';
import * as testing from '@restat/testing';
import { parse } from 'dotenv';
import { Redis } from 'ioredis';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';

const soon = { timeout: 20_000 };
const ps = await testing.findProgram('ps');
const started = [];
let cwd, data, site, opsPort;

function restat(command, settings = {}, from = cwd) {
  const { PATH, HOME, XDG_CACHE_HOME, RESTAT_PROGRAMS_DIR } = process.env;
  const env = { PATH, HOME, XDG_CACHE_HOME, RESTAT_PROGRAMS_DIR, ...settings };
  const bin = testing.repositoryPath('dist/restat.mjs');
  started.push(testing.runCommand([bin, ...command.split(' ')], { cwd: from, env }));
  return started.at(-1);
}

async function startUp(command = 'up', settings = {}) {
  const up = restat(command, settings);
  await up.printed(/Ctrl-C stops/);
  return up;
}

async function storeUrls() {
  const command = restat('env');
  expect(await command.exitCode).toBe(0);
  return parse(command.output());
}

async function queryOne(text) {
  const client = new pg.Client((await storeUrls()).DATABASE_URL);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows[0];
}

function livingProcesses() {
  return execFileSync(ps.path, ['-Awwo', 'pid=,ppid=,stat=,args='], {
    env: ps.env,
    encoding: 'utf8',
  })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => state && !state.startsWith('Z'))
    .map(([pid, parent, , ...args]) => ({ pid: +pid, parent: +parent, command: args.join(' ') }));
}

const childrenOf = ({ pid }) => livingProcesses().filter(({ parent }) => parent === pid);
const named = (processes, name) => processes.filter(({ command }) => command.includes(name));
const survivors = (processes) =>
  livingProcesses().filter(({ pid }) => processes.some((other) => other.pid === pid));
const logEntries = () =>
  readFileSync(join(data, 'restat.log'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

beforeAll(async () => {
  cwd = await testing.temporaryFolder('up');
  // Longer than a socket's path may be, and with a space.
  data = join(cwd, `my data ${'x'.repeat(110)}`);
  const port = await testing.freePort();
  site = `http://127.0.0.1:${port}`;
  const settings = `DATA_DIR="${data}"\r\nPORT=${port}\r\nFLUSH_INTERVAL_SECONDS=3600\r\nTRACK_TOP_PLAYERS=0`;
  writeFileSync(join(cwd, '.env'), `\uFEFF${settings}`);
});

afterAll(async () => {
  await Promise.all(started.map((command) => command.end()));
  rmSync(cwd, { recursive: true });
});

test('a busy port is named before anything starts', async () => {
  const other = createServer().listen(0, '127.0.0.1');
  await once(other, 'listening');
  onTestFinished(() => void other.close());
  const up = restat('up', { PORT: String(other.address().port) });
  expect(await up.exitCode).toBe(78);
  expect(up.output()).toMatch(/^Port \d+ on 127.0.0.1 is in use.*set PORT/);
});

describe('the life of one data folder', { timeout: 90_000 }, () => {
  let up, gameIds, token;

  test('the first start serves the demo, and says how to use it', async () => {
    opsPort = await testing.freePort();
    up = await startUp('up', { OPS_PORT: String(opsPort) });
    for (const text of [`${site}/admin`, ...DEMO_NICKNAMES]) expect(up.output()).toContain(text);
    expect(up.output()).not.toContain('{"');
    [, token] = await up.printed(/Token +(\w{32,})/);
    gameIds = await testing.visitDemo(site);
    expect(gameIds.length).toBeGreaterThan(0);
  });

  test('the stores are closed to other users', async () => {
    const { REDIS_URL, DATABASE_URL } = await storeUrls();
    const stranger = new Redis(+new URL(REDIS_URL).port, { enableReadyCheck: false });
    onTestFinished(() => stranger.disconnect());
    await expect(stranger.on('error', () => {}).ping()).rejects.toThrow('NOAUTH');
    const guess = new pg.Client(DATABASE_URL.replace(/:\w+@/, ':guess@'));
    await expect(guess.connect()).rejects.toThrow('authentication failed');
    for (const entry of ['admin-token', 'demo', 'restat.log', 'run']) {
      expect(statSync(join(data, entry)).mode & 0o077).toBe(0);
    }
  });

  test('a second up is refused, while other commands find the first', async () => {
    const second = restat('up', { PORT: '0' });
    expect(await second.exitCode).toBe(78);
    expect(second.output()).toContain(`already running on ${data}, as process ${up.pid}`);
    expect(await restat('cache clear').exitCode).toBe(0);
    expect(await restat('doctor').exitCode).toBe(0);
  });

  test('a command that has a key leaves the running demo alone', async () => {
    const erase = restat('erase Hazelnut', { ER_API_KEY: 'unused', ER_API_URL: site });
    expect([await erase.exitCode, erase.output()]).toEqual([78, expect.stringMatching(/the demo/)]);
  });

  test('killed roles are started again', async () => {
    process.kill(named(childrenOf(up), 'all-roles.mjs')[0].pid, 'SIGKILL');
    await up.printed(/Restat is running again/);
    expect((await fetch(`${site}/readyz`)).status).toBe(200);
    // The new scheduler leads once the killed one's lease has run out.
    const elections = () => logEntries().filter(({ msg }) => msg === 'leading');
    await expect.poll(elections, soon).toHaveLength(2);
  });

  test('each role has its own port for health, and its own line in the console', async () => {
    for (const [offset, role] of [
      [0, 'api'],
      [1, 'worker'],
      [3, 'scheduler'],
    ]) {
      const metrics = await (await fetch(`http://127.0.0.1:${opsPort + offset}/metrics`)).text();
      expect(new Set(metrics.match(/(?<=role=")\w+/g))).toEqual(new Set([role]));
    }
    const headers = { authorization: `Bearer ${token}` };
    const { redis } = await (await fetch(`${site}/api/admin/status`, { headers })).json();
    expect(new Set(redis.processes.map(({ role }) => role)).size).toBe(3);
  });

  test('Ctrl-C leaves no process, and stops the scheduler after those that feed it', async () => {
    const children = childrenOf(up);
    expect(await up.end('SIGINT')).toBe(0);
    expect(survivors(children)).toEqual([]);
    const stopped = logEntries()
      .filter(({ msg }) => msg === 'stopped')
      .map(({ role }) => role);
    expect(stopped.slice(0, 3)).toEqual(['api', 'worker', 'scheduler']);
  });

  test('the games were flushed, and real data has other stores', async () => {
    up = await startUp('up --stores-only');
    const { count } = await queryOne('select count(*)::int from player_games');
    expect(count).toBeGreaterThanOrEqual(gameIds.length);
    await up.end();
    up = await startUp('up --stores-only', { ER_API_KEY: 'unused', ER_API_URL: site });
    await expect(queryOne('table player_games')).rejects.toThrow('does not exist');
  });

  test('kill -9 takes the children along', async () => {
    const children = childrenOf(up);
    await up.end('SIGKILL');
    await expect.poll(() => survivors(children), soon).toEqual([]);
  });

  test('a command that finds no key does not take the demo for the real data', async () => {
    for (const command of ['backup', 'erase Hazelnut', 'cache clear', 'rebuild', 'art clear']) {
      const refused = restat(command, { DATA_DIR: data }, data);
      expect(await refused.exitCode).toBe(78);
      expect(refused.output()).toContain(`${data} holds real data, but ER_API_KEY is set neither`);
    }
  });

  test('a command runs the stores itself while up is stopped', async () => {
    await (await startUp('up --stores-only')).end();
    expect(await restat('migrate').exitCode).toBe(0);
  });

  test('an export writes the games as files', async () => {
    const exported = restat('export matches --from 2020/1/1');
    await exported.printed(/Exported [\d,]+ matches to matches/);
    expect(await exported.exitCode).toBe(0);
    expect(readdirSync(join(cwd, 'matches'))[0]).toMatch(/^\d{4}-\d\d-\d\d-\d+\.parquet$/);
  });

  test('a backup moves the data to a new data folder', async () => {
    const elsewhere = { DATA_DIR: join(cwd, 'elsewhere') };
    const backup = restat('backup site.backup');
    const [contents] = await backup.printed(/\d+ players? and [\d,]+ matches/);
    expect(await backup.exitCode).toBe(0);
    const restore = restat('restore site.backup', elsewhere);
    expect([await restore.exitCode, restore.output()]).toEqual([
      0,
      expect.stringContaining(contents),
    ]);
  });

  test('stores that outlived a killed up do not block the next, which has the data', async () => {
    up = await startUp('up --stores-only');
    const children = childrenOf(up);
    for (const { pid } of named(children, 'watchdog')) process.kill(pid, 'SIGKILL');
    await up.end('SIGKILL');

    up = await startUp();
    expect(survivors(children)).toEqual([]);
    expect(up.output()).toContain(token);
    expect(await testing.demoGameIds(site)).toContain(gameIds[0]);
  });
});
