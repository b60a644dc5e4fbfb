import { startProxy, startRedis } from '@restat/testing';
import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { eventually, useRedis } from '../redis.fixture.ts';
import { done, useWorkQueue } from './work-queue.fixture.ts';

const t = useRedis(startRedis);
const { open, listen, work } = useWorkQueue(t);
const click = { lane: 'click', timeoutMs: 20_000 } as const;

test('one job shows LPUSH, BRPOP and PUBLISH in MONITOR', async () => {
  const monitor = await t.redis.monitor();
  t.defer(() => monitor.disconnect());
  const commands = new Set();
  monitor.on('monitor', (_time, [command]) => commands.add(command.toUpperCase()));
  work(async () => done());
  await (await listen()).request('a', click);
  await eventually(() => [...commands]).toEqual(
    expect.arrayContaining(['LPUSH', 'BRPOP', 'PUBLISH']),
  );
});

test('200 requests from two processes are answered by one run', async () => {
  const queues = [await listen(), await listen({ redis: await t.connect() })];
  const answers = Array.from({ length: 200 }, (_, index) => queues[index % 2].request('a', click));
  await Promise.all(queues.map((queue) => queue.push('a', click)));
  let runs = 0;
  work(async () => done(`run ${++runs}`), { concurrency: 8 });
  expect(await Promise.all(answers)).toEqual(Array(200).fill(done('run 1')));
  expect(runs).toBe(1);
});

test('a request is never answered by a run that ended before it began', async () => {
  const queue = await listen();
  let runs = 0;
  work(async () => done(`${++runs}`));
  for (let round = 0; round < 200; round++) {
    // The status can arrive before the message that announces the same outcome.
    await queue.push('a', click);
    while ((await queue.status('a')).state !== 'done');
    const before = runs;
    expect(await queue.request('a', click)).toEqual(done(`${before + 1}`));
  }
  await queue.pause();
  expect(await queue.request('a', { ...click, timeoutMs: 2100 })).toEqual({ type: 'timeout' });
});

test('every way that a request ends leaves no waiter or listener behind', async () => {
  const queue = await listen();
  const { signal } = new AbortController();
  const timeout = { type: 'timeout' };
  expect(await queue.request('a', { ...click, signal, timeoutMs: 1 })).toEqual(timeout);
  expect(await queue.request('b', { ...click, signal, limit: 1 })).toEqual({ type: 'full' });
  expect(await queue.request('c', { ...click, signal: AbortSignal.abort() })).toEqual(timeout);
  expect(await queue.request('d', { ...click, signal: AbortSignal.timeout(5) })).toEqual(timeout);
  const closed = queue.request('e', { ...click, signal });
  expect(queue.waiterCount).toBe(1);
  await queue.status('e');
  await t.exhaustMemory();
  await expect(queue.request('f', { ...click, signal })).rejects.toThrow('OOM');
  queue.close();
  expect(await closed).toEqual(timeout);
  expect([queue.waiterCount, getEventListeners(signal, 'abort')]).toEqual([0, []]);
  expect((await queue.stats()).lanes[0].depth).toBe(4);
});

test('an outcome published while the requester was cut off is found afterwards', async () => {
  const proxy = await startProxy(t.server.port);
  t.defer(proxy.close);
  const queue = await listen({ redis: await t.connect(proxy.port) });
  const answer = queue.request('a', click);
  await queue.status('a');
  await proxy.cut();
  let runs = 0;
  work(async () => done(`run ${++runs}`));
  await eventually(() => open().status('a')).toMatchObject({ state: 'done' });
  await proxy.restore();
  expect(await answer).toEqual(done('run 1'));
});

test('a waiting request is queued again after Redis restarts empty', async () => {
  const queue = await listen();
  await queue.pause();
  work(async () => done());
  const answer = queue.request('a', click);
  await queue.status('a');
  await t.server.kill();
  await t.server.start();
  expect(await answer).toEqual(done());
});

test('a listener hears of jobs that others pushed, and an outcome is kept only briefly', async () => {
  const heard = [];
  const queue = open({ outcomeTtlMs: 20 });
  t.defer(() => queue.close());
  await queue.listen({ onOutcome: (...event) => heard.push(event), onError: t.onError });
  work(async () => done(), { outcomeTtlMs: 20 });
  await open().push('a', click);
  await eventually(() => heard).toEqual([['a', 'ok']]);
  await eventually(() => queue.status('a')).toBeNull();
});

test('old outcomes are deleted as later ones arrive', async () => {
  const queue = await listen({ outcomeTtlMs: 1 });
  work(async () => done(), { outcomeTtlMs: 1 });
  await queue.request('first', click);
  await eventually(async () => {
    await queue.request('later', click);
    return [await t.redis.hkeys('q:outcomes'), await t.redis.hkeys('q:older-outcomes')].flat();
  }).not.toContain('first');
});
