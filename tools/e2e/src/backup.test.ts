import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { findProgram, runCommand, temporaryFolder } from '@restat/testing';
import { expect, it, onTestFinished } from 'vitest';
import { issueChannel, postHook } from './channel.ts';
import { playerPath, SiteClient } from './site-client.ts';
import { essentials, ownStack } from './test-stack.ts';

it('restores a backup as the operations page says', async () => {
  const stack = await ownStack();
  const folder = await temporaryFolder('backup');
  onTestFinished(() => rm(folder, { recursive: true }));
  const pgDump = await findProgram('pg_dump');
  async function run(program, ...args) {
    const command = runCommand([join(dirname(pgDump.path), program), ...args], {
      cwd: folder,
      env: pgDump.env,
    });
    expect([await command.exitCode, command.output()]).toEqual([0, '']);
  }

  const ann = stack.sim.addPlayer('Ann', { games: 15, rp: 3000 });
  const channel = await issueChannel(stack.site, 'Ann');
  await stack.restat(['erase', 'Erased']);
  await stack.flushed();
  await run('pg_dump', '--format=custom', '--file=restat.dump', stack.env.DATABASE_URL);

  ann.play(12, { mode: 'ranked' });
  stack.sim.addPlayer('Later', { games: 1 });
  for (const nickname of ['Ann', 'Later']) await stack.site.renew(nickname);
  await stack.flushed();
  await Promise.all(stack.processes.map((role) => role.stop()));

  await run(
    'pg_restore',
    '--clean',
    '--if-exists',
    '--no-owner',
    '--single-transaction',
    `--dbname=${stack.env.DATABASE_URL}`,
    'restat.dump',
  );
  await stack.restat(['cache', 'clear']);
  const [api] = await Promise.all(['api', 'worker', 'scheduler'].map((role) => stack.start(role)));
  const site = new SiteClient(api.url);

  expect(essentials(await site.games('Ann'))).toEqual(ann.history().slice(12));
  expect((await site.get(playerPath('Later'))).status).toBe(404);
  expect((await site.renew('Erased')).body.code).toBe('player_erased');
  expect(await postHook(api.url, 'publish', channel, 1)).toBe(204);
  await site.renew('Ann');
  await stack.flushed();
  expect(essentials(await site.games('Ann'))).toEqual(ann.history());
  expect((await site.get('/api/characters?days=90')).body.games).toBe(27);
});
