import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Cache } from './cache.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function deferred() {
  const gate = {};
  gate.promise = new Promise((resolve, reject) => Object.assign(gate, { resolve, reject }));
  return gate;
}

it('never gives the value of another version, in whatever order loads end', async () => {
  vi.useRealTimers();
  const reads = fc.array(fc.tuple(fc.nat(2), fc.nat(3)), { maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), reads, async (scheduler, asked) => {
      const cache = new Cache(3000);
      const read = scheduler.scheduleFunction(async () => {});
      const answers = asked.map(async ([key, version]) => {
        await read();
        return cache.get([key], { version }, () => read().then(() => [key, version]));
      });
      expect(await scheduler.waitFor(Promise.all(answers))).toEqual(asked);
    }),
    { seed: 1, numRuns: 50 },
  );
});

it('loads once for callers who ask together, and keeps no failure', async () => {
  const cache = new Cache(10_000);
  const failing = deferred();
  const load = vi.fn().mockReturnValueOnce(failing.promise).mockReturnValue('second');
  const both = Promise.allSettled([cache.get(['a'], {}, load), cache.get(['a'], {}, load)]);
  failing.reject(new Error('down'));
  expect((await both).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect([await cache.get(['a'], {}, load), await cache.get(['a'], {}, load)]).toEqual([
    'second',
    'second',
  ]);
  expect(load).toHaveBeenCalledTimes(2);
});

it('gives a value past its time only as a stand-in, and only for so long', async () => {
  const cache = new Cache(10_000);
  const keeping = { keptMs: 1000, standInMs: () => 5000 };
  await cache.get(['a'], keeping, () => 'first');
  const slow = deferred();
  vi.advanceTimersByTime(2000);
  expect(await cache.get(['a'], keeping, () => slow.promise)).toBe('first');
  vi.advanceTimersByTime(4000);
  const late = cache.get(['a'], keeping, () => 'a second load');
  slow.resolve('second');
  expect(await late).toBe('second');
});

it('stays within its size, and does not keep what is kept for 0 ms', async () => {
  const cache = new Cache(10_000);
  const load = vi.fn(() => 'value');
  for (const key of [1, 2, 3, 3, 1]) await cache.get([key], { bytes: () => 4000 }, load);
  expect(load).toHaveBeenCalledTimes(4);
  for (const key of [9, 9]) await cache.get([key], { keptMs: 0 }, load);
  expect(load).toHaveBeenCalledTimes(6);
});
