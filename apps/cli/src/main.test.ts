import { rmSync } from 'node:fs';
import * as testing from '@restat/testing';
import { Redis } from 'ioredis';
import pg from 'pg';
import { afterAll, expect, it } from 'vitest';

const [cwd, database, redisServer, closedPort] = await Promise.all([
  testing.temporaryFolder('main'),
  testing.createDatabase(),
  testing.startRedis(),
  testing.freePort(),
]);
const [redis, db] = [new Redis(redisServer.url), new pg.Client(database.url)];
await db.connect();
afterAll(async () => {
  await Promise.all([redis.quit(), db.end()]);
  await Promise.all([redisServer.stop(), database.drop()]);
  rmSync(cwd, { recursive: true });
});

function start(command, settings) {
  const env = { REDIS_URL: redisServer.url, DATABASE_URL: database.url, ...settings };
  const bin = testing.repositoryPath('dist/restat.mjs');
  return testing.runCommand([process.execPath, bin, ...command.split(' ')], { cwd, env });
}

async function restat(command, settings) {
  const started = start(command, settings);
  return { failed: (await started.exitCode) !== 0, output: started.output().trim() };
}

await restat('migrate');
const redisDown = { REDIS_URL: `redis://127.0.0.1:${closedPort}` };
const refused = `127.0.0.1:${closedPort}: Connection refused`;

it.concurrent.for([
  ['restore missing.backup', {}, 'missing.backup: No such file or directory'],
  ['restore .', {}, '. is a folder. Name a backup in it.'],
  ['backup missing/site.backup', {}, 'There is no folder missing.'],
  ['export out --to 2026-02-30', {}, '2026-02-30 is not a day. Write it like 2026-02-19.'],
  ['export out --patch 9.9', {}, 'No game of patch 9.9 is known. The patches that are: none.'],
  ['export out --from 2026-02-19', {}, 'No stored match fits, so nothing was exported.'],
  ['cache clear', redisDown, `Cannot use Redis (${refused}). Start it, or correct REDIS_URL.`],
  [
    'erase Ann',
    { REDIS_URL: redisServer.url.replace('//', '//nobody:wrong@') },
    'Cannot use Redis (the user name or password is refused). Correct REDIS_URL.',
  ],
  [
    'rebuild',
    { REDIS_URL: `redis://127.0.0.1:${redisServer.port}/99` },
    'Redis has no database of that number. Correct the end of REDIS_URL.',
  ],
  [
    'migrate',
    { DATABASE_URL: `postgres://127.0.0.1:${closedPort}/restat` },
    `Cannot use Postgres (${refused}). Start it, or correct DATABASE_URL.`,
  ],
])('says in plain words why %s fails', async ([command, settings, output]) => {
  expect(await restat(command, settings)).toEqual({ failed: true, output });
});

it('makes a backup while Redis is down, and says what it lacks', async () => {
  expect(await restat('backup site.backup', redisDown)).toEqual({
    failed: false,
    output: expect.stringMatching(/lack the games that wait in Redis.*Backed up/s),
  });
});

it('refuses a database that a newer version has migrated, but a running role carries on', async () => {
  const api = start('api', { PORT: '0' });
  try {
    const [, port] = await api.printed(/"port":(\d+)/);
    await db.query(`
      insert into kysely_migration values ('9999-later', '2099-01-01T00:00:00.000Z');
      select pg_terminate_backend(pid, 5000) from pg_stat_activity
      where application_name = 'restat' and datname = current_database()`);
    const readiness = async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status;
    await expect.poll(readiness, { timeout: 10_000 }).toBe(200);
  } finally {
    expect(await api.end()).toBe(0);
  }
  for (const command of ['scheduler', 'migrate', 'backup', 'restore site.backup', 'erase Ann']) {
    expect(await restat(command)).toEqual({
      failed: true,
      output: expect.stringMatching(/^A newer version of Restat has migrated.*9999-later/),
    });
  }
});
