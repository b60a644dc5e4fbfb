import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { startProxy, startRedis } from '@restat/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually, useRedis } from '../redis.fixture.ts';
import { done, useWorkQueue } from './work-queue.fixture.ts';

const t = useRedis(startRedis);
const { listen, work } = useWorkQueue(t);
const click = { lane: 'click', timeoutMs: 20_000 } as const;

/** For each client in BRPOP, whether a command waits behind it. */
async function claimsBehindBrpop() {
  const clients = (await t.redis.client('LIST')).split('\n');
  return clients.filter((line) => line.includes(' flags=b')).map((line) => !/ qbuf=0 /.test(line));
}

/** Gives the worker jobs until its next claim waits in Redis. */
function keepBusy(queue) {
  return eventually(async () => {
    await queue.request('warm-up', click);
    await tick();
    return claimsBehindBrpop();
  }).toEqual([true]);
}

test('a worker that freezes while idle holds no job', async () => {
  const proxy = await startProxy(t.server.port);
  t.defer(proxy.close);
  const queue = await listen();
  work(async () => done(), { redis: await t.connect(proxy.port) });
  await keepBusy(queue);
  await eventually(claimsBehindBrpop).toEqual([false]);
  proxy.silence();
  await queue.push('a', click);
  expect(await queue.status('a')).toMatchObject({ state: 'queued' });
  await proxy.cut();
  await proxy.restore();
});

test('a job that is claimed while its worker stops is handed back', async () => {
  const queue = await listen();
  const worker = work(async () => done());
  await keepBusy(queue);
  await Promise.all([queue.push('a', click), worker.stop(1000)]);
  expect(await queue.status('a')).toMatchObject({ state: 'queued' });
  expect(t.errors).toEqual([]);
});

test('however jobs arrive, each runs once and within the concurrency', async () => {
  const queue = await listen();
  const jobs = fc.array(fc.record({ gapMs: fc.nat(2), runMs: fc.nat(4) }), { minLength: 8 });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 3 }), jobs, async (concurrency, plans) => {
      let [running, most, runs] = [0, 0, 0];
      const handler = async ({ id }) => {
        [most, runs] = [Math.max(most, ++running), runs + 1];
        if (plans[id].runMs > 0) await sleep(plans[id].runMs);
        running--;
        return done(id);
      };
      const worker = work(handler, { concurrency });
      const answers = [];
      for (const [id, { gapMs }] of plans.entries()) {
        answers.push(queue.request(String(id), click));
        if (gapMs > 0) await sleep(gapMs);
      }
      expect(await Promise.all(answers)).toEqual(plans.map((_, id) => done(String(id))));
      await worker.stop(1000);
      expect(runs).toBe(plans.length);
      expect(most).toBeLessThanOrEqual(concurrency);
    }),
    { seed: 1, numRuns: 20 },
  );
});
