import { failed, jobId } from '@restat/work';
import { eventually, ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { renewalState } from './renewal-state.ts';
import { FEATURES } from './renewals.fixture.ts';

it.each([
  [29_000, undefined],
  [31_000, true],
  [300_000, true],
])('marks a failure from %i ms ago as old: %s', async (ageMs, old) => {
  const queue = {
    status: async () => ({ state: 'done', outcome: failed('upstream_down'), ageMs }),
  };
  expect(await renewalState({ queue }, 'Ann', null)).toEqual({
    status: 'failed',
    reason: 'upstream_down',
    old,
  });
});

it('tells everyone in a queue what holds it up, and for how long', async () => {
  const services = await ownServices(FEATURES, { env: { ER_API_RPS: undefined } });
  for (let index = 1; index <= 15; index++)
    await services.queue.push(jobId('lookup', `Name${index}`), { lane: 'click' });
  const last = () => renewalState(services, 'Name15', null);
  expect(await last()).toEqual({ status: 'queued', position: 15, reason: 'no_worker' });

  await services.budget.throttled(60_000);
  services.startWorker();
  await eventually(last).toMatchObject({ reason: 'throttled' });
  // What is left of the pause, and 30 calls at 0.85 a second.
  const { waitSeconds } = await last();
  expect(waitSeconds).toBeGreaterThan(75);
  expect(waitSeconds).toBeLessThanOrEqual(105);

  await services.queue.pause();
  await eventually(last).toMatchObject({ reason: 'paused' });
});
