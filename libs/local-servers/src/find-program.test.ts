import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from './find-program.ts';

/** A machine with these programs, each printing its text. Its system packages were fetched. */
function machine(programs) {
  const root = mkdtempSync(join(tmpdir(), 'restat-programs-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ['redis', 'postgres']) mkdirSync(join(root, folder));
  for (const [path, version] of Object.entries(programs)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `#!/bin/sh\necho '${version}'`, { mode: 0o755 });
  }
  return { root, env: { PATH: `${root}/first:${root}/second`, RESTAT_PROGRAMS_DIR: root } };
}

test('an old Redis is passed over for a newer one', async () => {
  const { root, env } = machine({
    'first/redis-server': 'Redis server v=6.2.1 sha=0',
    'second/redis-server': 'Redis server v=7.0.0 sha=0',
  });
  expect((await findProgram('redis-server', { env })).path).toBe(`${root}/second/redis-server`);
});

test('with only an old Redis, the message names both versions', async () => {
  const { env } = machine({ 'first/redis-server': 'Redis server v=6.0.16 sha=0' });
  await expect(findProgram('redis-server', { env })).rejects.toThrow(
    /Redis 7 or newer is needed[^]*is version 6\.0\.16[^]*redis\.io/,
  );
});

test('existing data gets the Postgres that made it, not the newest', async () => {
  const { root, env } = machine({
    'postgres/usr/lib/postgresql/99/bin/postgres': 'postgres (PostgreSQL) 99.1',
    'postgres/usr/lib/postgresql/98/bin/postgres': 'postgres (PostgreSQL) 98.4',
  });
  const program = await findProgram('postgres', { env, major: 98 });
  expect(program.path).toBe(`${root}/postgres/usr/lib/postgresql/98/bin/postgres`);
  await expect(findProgram('postgres', { env, major: 97 })).rejects.toThrow(
    'The existing data needs Postgres 97',
  );
});
