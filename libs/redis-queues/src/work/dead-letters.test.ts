import { startRedis } from '@restat/testing';
import { expect, test } from 'vitest';
import { eventually, useRedis } from '../redis.fixture.ts';
import { done, useWorkQueue } from './work-queue.fixture.ts';

const t = useRedis(startRedis);
const { listen, work } = useWorkQueue(t);
const live = { lane: 'live', timeoutMs: 20_000 } as const;

async function queueWithDead(count) {
  const queue = await listen();
  const giveUp = async () => ({ type: 'giveUp', outcome: 'failed', reason: 'why' });
  const worker = work(giveUp, { concurrency: 50 });
  await Promise.all(Array.from({ length: count }, (_, id) => queue.request(`${id}`, live)));
  await worker.stop(1000);
  expect(await queue.stats()).toMatchObject({ deadLetters: count });
  return queue;
}

test('all dead letters are retried together, in their lane, and none twice', async () => {
  const queue = await queueWithDead(150);
  await queue.push('7', live);
  expect([await queue.retryAllDead(), await queue.retryAllDead()]).toEqual([150, 0]);
  const { deadLetters, lanes } = await queue.stats();
  expect([deadLetters, lanes.map((lane) => lane.depth)]).toEqual([0, [0, 0, 150, 0]]);
});

test('dead letters are dismissed one by one or together, even out of memory', async () => {
  const queue = await queueWithDead(150);
  await t.exhaustMemory();
  expect([await queue.dismissDead('7'), await queue.dismissDead('7')]).toEqual([true, false]);
  expect(await queue.dismissAllDead()).toBe(149);
  expect(await t.redis.exists('q:dead', 'q:dead-order', 'q:jobs')).toBe(0);
});

test("a later success removes that id's dead letter and no other", async () => {
  const queue = await queueWithDead(2);
  work(async () => done());
  await queue.request('0', live);
  await eventually(() => queue.deadLetters()).toMatchObject([{ id: '1' }]);
  expect(await t.redis.zcard('q:dead-order')).toBe(1);
});

test('a run that ends in fail answers its request, and neither removes a dead letter nor leaves one', async () => {
  const queue = await queueWithDead(1);
  const letters = await queue.deadLetters();
  work(async () => ({ type: 'fail', outcome: 'not now' }));
  for (const id of ['0', 'new'])
    expect(await queue.request(id, live)).toMatchObject({ type: 'done', outcome: 'not now' });
  expect(await queue.deadLetters()).toEqual(letters);
});
