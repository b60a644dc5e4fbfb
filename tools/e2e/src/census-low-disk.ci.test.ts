import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@restat/testing';
import { expect, it, onTestFinished } from 'vitest';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

it('stops the census on a nearly full disk, and nothing else', { timeout: 60_000 }, async () => {
  const disk = await temporaryFolder('disk');
  // Mounting takes root, as the rest of CI does.
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=10m', 'tmpfs', disk]);
  onTestFinished(() => {
    execFileSync('umount', [disk]);
    rmSync(disk, { recursive: true });
  });
  const stack = await ownStack({
    env: { PERIODIC_RENEWAL: undefined, CENSUS: undefined, ER_API_RPS: '30', DATA_DIR: disk },
    simulator: { crowd: {} },
  });
  const { sim, site } = stack;
  const census = async () => (await site.get('/api/census')).body;
  const gameCalls = () => sim.calls.filter(({ kind }) => kind === 'game').length;
  const ann = sim.addPlayer('Ann', { games: 1 });
  await site.renew('Ann');
  await until('it reads', async () => (await census()).idsRead > 10);

  writeFileSync(join(disk, 'filler'), Buffer.alloc(9 * 2 ** 20));
  await until('it says that it has paused', async () => (await census()).state === 'disk_low');
  await stack.idle();
  const before = gameCalls();
  ann.play(1);
  expect((await site.renew('Ann')).body).toMatchObject({ status: 'renewed', newGames: 1 });
  const doctor = await stack.restat(['doctor']);
  expect(doctor.output).toMatch(/warn {2}Census\n +Paused, because the disk is nearly full/);
  expect(gameCalls()).toBe(before);

  rmSync(join(disk, 'filler'));
  await until('it reads again', () => gameCalls() > before + 10);
});
