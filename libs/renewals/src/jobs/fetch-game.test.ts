import { jobId } from '@restat/work';
import { until } from '@restat/work/fixture';
import { expect, it, vi } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';

const { services, addPlayer, click, renew } = useRenewals();

it('declares no outage when only the route of lobbies fails, so clicks succeed', async () => {
  const { sim, queue, verdict } = services;
  const player = addPlayer({ games: 3 });
  await renew(player);
  const confirm = vi.spyOn(verdict, 'confirm');
  sim.fail({ kind: 'game', fault: 'http500', times: Infinity });
  const jobs = player.history().map(({ gameId }) => jobId('game', gameId));
  for (const id of jobs) await queue.push(id, { lane: 'import' });

  await until(async () => (await queue.status(jobId('probe')))?.state === 'done');
  expect(await click(player)).toMatchObject({ status: 'renewed' });
  expect(await click(addPlayer({ games: 1 }))).toMatchObject({ status: 'renewed' });
  expect(confirm).not.toHaveBeenCalled();

  sim.clearFaults();
  for (const id of jobs) expect(await services.request(id)).toEqual({ status: 'done' });
});
