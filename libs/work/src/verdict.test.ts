import { describe, it, vi } from 'vitest';
import { LOOKUP_FEATURES } from './lookups.fixture.ts';
import { retryDeadLetters } from './run-job.ts';
import { ownServices, until } from './services.fixture.ts';
import { PROBE_ID } from './verdict.ts';

async function working(test, env) {
  const services = await ownServices(LOOKUP_FEATURES, { env }, test);
  services.startWorker();
  return services;
}

const untilOutageIs = ({ verdict }, outage) =>
  until(async () => (await verdict.read()).outage === outage);
const untilJobIs = ({ queue }, id, state) =>
  until(async () => (await queue.status(id))?.state === state);

// These mostly wait for probes.
describe.concurrent('the verdict', () => {
  it('tells 60 visitors of an outage with a few calls of a personal key', async (test) => {
    const services = await working(test, { ER_API_RPS: undefined });
    const { sim, queue } = services;
    sim.fail({ fault: 'html', times: Infinity });

    const outcomes = await Promise.all(
      Array.from({ length: 60 }, (_, index) => services.request(`lookup:Visitor${index}`)),
    );
    test.expect(outcomes).toMatchObject(Array(60).fill({ reason: 'upstream_down' }));
    const calls = sim.calls.filter(({ nickname }) => nickname?.startsWith('Visitor'));
    test.expect(calls.length).toBeLessThanOrEqual(4);
    test.expect(await queue.deadLetters()).toEqual([]);

    sim.clearFaults();
    await untilOutageIs(services, null);
    test.expect(await services.request('lookup:Visitor0')).toEqual({ status: 'done' });
  });

  it('keeps a lone live job ready through an outage, and runs it after', async (test) => {
    const services = await working(test);
    services.sim.fail({ fault: 'forbidden', times: Infinity });
    const outcome = services.request('lookup:Streamer', 'live');
    await untilOutageIs(services, 'bad_api_key');
    await untilJobIs(services, 'lookup:Streamer', 'queued');

    services.sim.clearFaults();
    test.expect(await outcome).toEqual({ status: 'done' });
  });

  it.for([{ nickname: 'Jinxed' }, { kind: 'lookup' }])(
    'does not take failures of %o alone for an outage',
    async (broken, test) => {
      const services = await working(test);
      const confirm = vi.spyOn(services.verdict, 'confirm');
      services.sim.fail({ ...broken, fault: 'http500', times: Infinity });
      await services.queue.push('lookup:Jinxed', { lane: 'import' });
      await untilJobIs(services, PROBE_ID, 'done');
      test.expect(confirm).not.toHaveBeenCalled();
    },
  );

  it('loses no dead letter to a click or a retry during an outage', async (test) => {
    const services = await working(test);
    const { sim, queue } = services;
    sim.fail({ nickname: 'Ann', fault: 'http500', times: Infinity });
    await services.request('lookup:Ann');
    const letters = await queue.deadLetters();
    test.expect(letters).toHaveLength(1);
    sim.fail({ fault: 'html', times: Infinity });
    await queue.push('lookup:Other', { lane: 'live' });
    await untilOutageIs(services, 'upstream_down');

    test.expect(await services.request('lookup:Ann')).toMatchObject({ reason: 'upstream_down' });
    await retryDeadLetters(services, letters);
    await untilJobIs(services, 'lookup:Ann', 'queued');
    test.expect(await queue.deadLetters()).toEqual(letters);

    sim.clearFaults();
    await untilJobIs(services, 'lookup:Ann', 'done');
    test.expect(await queue.deadLetters()).toEqual([]);
  });
});
