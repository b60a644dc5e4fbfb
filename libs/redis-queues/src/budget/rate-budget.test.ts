import { setTimeout as sleep } from 'node:timers/promises';
import { startRedis } from '@restat/testing';
import { expect, test } from 'vitest';
import { RateBudget } from '../index.ts';
import { eventually, gate, useRedis } from '../redis.fixture.ts';
import { done, useWorkQueue } from '../work/work-queue.fixture.ts';

const t = useRedis(startRedis);
const { open, listen, work } = useWorkQueue(t);
const budgetOf = (perSecond) => new RateBudget(t.redis, { prefix: 'b', perSecond });
const pushMany = (count, lane, queue = open()) =>
  Promise.all(Array.from({ length: count }, (_, n) => queue.push(`${lane}${n}`, { lane })));
const drained = () => eventually(() => t.redis.exists('q:jobs')).toBe(0);

/** Moves the last throttle into the past. */
const age = (seconds) => t.redis.hincrby('b:state', 'pausedUntilUs', -seconds * 1e6);

test('four workers together stay inside the limit, and every call is counted', async () => {
  const budget = budgetOf(100);
  await pushMany(20, 'live');
  await pushMany(10, 'background');
  const start = performance.now();
  const calls = [];
  const handler = async (job) => {
    const call = () => job.spend().then(() => calls.push(performance.now() - start));
    await call();
    await Promise.all([call(), call()]);
    return done();
  };
  for (let n = 0; n < 4; n++) work(handler, { budget, concurrency: 8, redis: await t.connect() });
  await drained();
  expect(calls.filter((atMs, index) => atMs < (index - 2) * 10)).toEqual([]);
  expect((await budget.stats()).spent).toEqual({ live: 60, background: 30 });
  expect(await t.redis.exists('q:spenders')).toBe(0);
});

test('jobs wait for the budget in their lanes, so a click passes 10,000 of them', async () => {
  const budget = budgetOf(10);
  await pushMany(10_000, 'background');
  const claims = [];
  const handler = async (job) => (claims.push(job.id), await job.spend(), done());
  for (let n = 0; n < 4; n++) work(handler, { budget, concurrency: 8 });
  await eventually(() => claims.length).toBeGreaterThan(1);
  const queue = await listen();
  const answer = queue.request('a', { lane: 'click', timeoutMs: 20_000 });
  await queue.status('a');
  const claimsBefore = claims.length;
  await answer;
  expect(claims.indexOf('a')).toBeLessThanOrEqual(claimsBefore + 1);
});

/** Starts one job of two calls, queues others between its calls, and returns all calls' order. */
async function callsAround(lane, queueOthers) {
  const calls = [];
  await open().push('twice', { lane });
  const handler = async (job) => {
    await job.spend();
    if (job.id === 'twice') {
      // The pause keeps slots from being handed out until everyone is asking.
      await budget.throttled();
      await queueOthers();
      await job.spend();
    }
    calls.push(job.id);
    return done();
  };
  const budget = budgetOf(19);
  work(handler, { budget, concurrency: 8 });
  await eventually(() => calls).toContain('twice');
  return calls.indexOf('twice');
}

test('a later call goes before the waiting jobs of its lane', async () => {
  expect(await callsAround('live', () => pushMany(30, 'live'))).toBeLessThan(3);
});

test('a later call yields to a higher lane, but not for ever', async () => {
  const yielded = await callsAround('background', () => pushMany(30, 'click'));
  expect(yielded).toBeGreaterThan(0);
  expect(yielded).toBeLessThan(15);
});

test('a later call of a promoted job has its new priority', async () => {
  const promote = () =>
    Promise.all([pushMany(30, 'live'), open().push('twice', { lane: 'click' })]);
  expect(await callsAround('background', promote)).toBeLessThan(3);
});

test('a later call is not stuck behind a click that no worker has room for', async () => {
  await open().push('twice', { lane: 'background' });
  const handler = async (job) => {
    await job.spend();
    if (job.id === 'twice') await open().push('a', { lane: 'click' }).then(job.spend);
    return done();
  };
  work(handler, { budget: budgetOf(50), concurrency: 1 });
  await eventually(() => open().status('a')).toMatchObject({ state: 'done' });
});

test('a slot that was never spent is given back', async () => {
  const budget = budgetOf(0.001);
  await pushMany(5, 'click');
  work(async () => done(), { budget, concurrency: 4 });
  await drained();
  expect((await budget.stats()).spent).toEqual({});
});

test('a prepaid slot that has gone stale is exchanged, so calls do not bunch', async () => {
  const budget = budgetOf(10);
  await pushMany(3, 'click');
  const allClaimed = gate();
  const calls = [];
  let claims = 0;
  let start;
  const handler = async (job) => {
    if (++claims === 3) void sleep(40).then(allClaimed.open);
    await allClaimed.opened;
    start ??= performance.now();
    await job.spend();
    calls.push(performance.now() - start);
    return done();
  };
  work(handler, { budget, concurrency: 3 });
  await drained();
  expect(calls[2]).toBeGreaterThanOrEqual(200);
  expect((await budget.stats()).spent).toEqual({ click: 3 });
});

test('a job that waits for a slot gives up when it loses its lease', async () => {
  const failures = [];
  await open().push('a', { lane: 'click' });
  const handler = async (job) => {
    await job.spend();
    await job.spend().catch(() => failures.push(job.signal.aborted));
    return done();
  };
  work(handler, { budget: budgetOf(0.001) });
  await eventually(() => t.redis.zcard('q:spenders')).toBe(1);
  await open().forget('a');
  await eventually(() => failures).toEqual([true]);
});

test('a throttle pauses claims, and simultaneous reports count once', async () => {
  const budget = budgetOf(50);
  const start = performance.now();
  await Promise.all([budget.throttled(), budget.throttled(1200), budget.throttled(NaN)]);
  expect(await budget.stats()).toMatchObject({ throttles: 1, perSecond: 42.5 });
  work(async () => done(), { budget });
  await (await listen()).request('a', { lane: 'click', timeoutMs: 20_000 });
  expect(performance.now() - start).toBeGreaterThanOrEqual(1200);
});

test('the pace falls below a lower real limit in a few throttles, and recovers slowly', async () => {
  const budget = budgetOf(50);
  const pace = async () => (await budget.stats()).perSecond;
  while ((await pace()) > 10) {
    await budget.throttled();
    await age(1);
  }
  expect((await budget.stats()).throttles).toBe(4);
  await age(15);
  expect(await pace()).toBeLessThan(10);
  await age(180);
  expect(await pace()).toBe(50);
});
