import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { LOOKUP_FEATURES } from './lookups.fixture.ts';
import { retryDeadLetters } from './run-job.ts';
import { sharedServices } from './services.fixture.ts';

const KEY = 'the-right-key';
const services = sharedServices(LOOKUP_FEATURES, {
  env: { ER_API_KEY: KEY, ER_API_TIMEOUT_SECONDS: '1' },
  simulator: { key: KEY },
});
beforeAll(() => void services.startWorker());
afterEach(() => services.sim.clearFaults());

it.each(['html', 'hang', 'halfBody', 'reset', 'huge', 'forbidden'])(
  'retries one %s within the same click',
  async (fault) => {
    services.sim.fail({ nickname: fault, fault });
    expect(await services.request(`lookup:${fault}`)).toEqual({ status: 'done' });
    expect(services.sim.calls.filter(({ nickname }) => nickname === fault)).toHaveLength(2);
  },
);

it('gives a click up after three attempts, and leaves a dead letter to retry', async () => {
  const { sim, queue } = services;
  sim.fail({ nickname: 'Ann', fault: 'http500', times: 3 });
  expect(await services.request('lookup:Ann')).toMatchObject({ reason: 'upstream_down' });
  const letters = await queue.deadLetters();
  expect(letters).toMatchObject([
    { id: 'lookup:Ann', reason: expect.stringContaining('HTTP 500') },
  ]);

  await retryDeadLetters(services, letters);
  await services.idle();
  expect(await queue.status('lookup:Ann')).toMatchObject({ outcome: { status: 'done' } });
  expect(await queue.deadLetters()).toEqual([]);
});

it('spends no attempt on throttling', async () => {
  const log = vi.spyOn(services.log, 'info');
  services.sim.behaviour.throttleStatus = 403;
  services.sim.fail({ nickname: 'Bob', fault: 'throttle', times: 3 });
  expect(await services.request('lookup:Bob')).toEqual({ status: 'done' });
  expect(log).toHaveBeenCalledWith(
    expect.objectContaining({ job: 'lookup:Bob', attempt: 1 }),
    'job ran',
  );
});
