import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectDatabase } from '@restat/db';
import {
  createDatabase,
  findProgram,
  freePort,
  runCommand,
  temporaryFolder,
} from '@restat/testing';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { ownStack } from './test-stack.ts';

/** A new database behind a PgBouncer that has only the settings it cannot do without. */
async function pooledDatabase(mode) {
  const database = await createDatabase();
  const url = new URL(database.url);
  const [folder, port] = [await temporaryFolder('pgbouncer'), await freePort()];
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"`);
  const settings = [
    '[databases]',
    `* = host=127.0.0.1 port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_file = users',
    `pool_mode = ${mode}`,
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const { path, env } = await findProgram('pgbouncer');
  const user = process.getuid() === 0 ? ['--user=nobody'] : [];
  const pgbouncer = runCommand([path, ...user, 'pgbouncer.ini'], { cwd: folder, env });
  onTestFinished(async () => {
    await pgbouncer.end('SIGKILL');
    await database.drop();
    rmSync(folder, { recursive: true });
  });
  await pgbouncer.printed(/process up/);
  return Object.assign(url, { port }).href;
}

test.for(['session', 'transaction'])(
  'the site works through PgBouncer in %s mode',
  async (mode) => {
    const databaseUrl = await pooledDatabase(mode);
    const stack = await ownStack({ databaseUrl });
    stack.sim.addPlayer('Ann', { games: 12 });
    await stack.site.renew('Ann');
    await stack.flushed();
    expect(await stack.restat(['cache', 'clear'])).toMatchObject({ code: 0 });
    expect(await stack.site.games('Ann')).toHaveLength(12);
    expect(await stack.restat(['doctor'])).toMatchObject({ code: 0 });

    const db = connectDatabase(databaseUrl, { onError() {}, silenceMs: 0 });
    onTestFinished(() => db.destroy());
    const { rows } = await db
      .transaction()
      .execute((trx) => sql`show idle_in_transaction_session_timeout`.execute(trx));
    expect(rows).toEqual([{ idle_in_transaction_session_timeout: '8s' }]);
  },
);
