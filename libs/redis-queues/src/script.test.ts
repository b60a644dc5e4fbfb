import { startRedis } from '@restat/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { backoffMs, defineScript, exec, redisNowMs } from './index.ts';
import { useRedis } from './redis.fixture.ts';
import { batchPerTick } from './tick-batch.ts';

const t = useRedis(startRedis);
const increment = defineScript(`return redis.call('INCRBY', KEYS[1], ARGV[1])`);

test('a script survives SCRIPT FLUSH, alone and inside a transaction', async () => {
  expect(await increment.run(t.redis, ['n'], [2])).toBe(2);
  await t.redis.script('FLUSH');
  const multi = t.redis.multi();
  increment.queue(multi, ['n'], [3]);
  expect(await exec(multi.get('n'))).toEqual([5, '5']);
  await t.redis.script('FLUSH');
  expect(await increment.run(t.redis, ['n'], [1])).toBe(6);
});

test('exec throws the error that names the cause', async () => {
  await expect(exec(t.redis.multi().set('a', 'x').incr('a'))).rejects.toThrow('not an integer');
  await t.exhaustMemory();
  await expect(exec(t.redis.multi().set('a', 'y'))).rejects.toThrow('OOM');
});

test("redisNowMs reads Redis's clock", async () => {
  const before = Date.now();
  const now = await redisNowMs(t.redis);
  expect(now).toBeGreaterThanOrEqual(before);
  expect(now).toBeLessThanOrEqual(Date.now());
});

test('the calls of one tick are sent in bounded batches and answered in order', async () => {
  const sizes: number[] = [];
  const double = batchPerTick(async (items: number[]) => {
    sizes.push(items.length);
    return items.map((item) => item * 2);
  });
  const items = Array.from({ length: 330 }, (_, index) => index);
  expect(await Promise.all(items.map(double))).toEqual(items.map((item) => item * 2));
  expect(sizes).toEqual([64, 64, 64, 64, 64, 10]);
});

test('backoff doubles up to its cap, less up to half', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2000 }), (attempt) => {
      const ceiling = [1000, 2000, 4000][attempt - 1] ?? 5000;
      const pauseMs = backoffMs(attempt, { baseMs: 1000, capMs: 5000 });
      return pauseMs >= ceiling / 2 && pauseMs <= ceiling;
    }),
    { seed: 1, examples: [[1], [2], [3], [4]] },
  );
});
