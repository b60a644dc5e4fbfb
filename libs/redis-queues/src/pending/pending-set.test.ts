import { startRedis } from '@restat/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exec, PendingSet } from '../index.ts';
import { eventually, useRedis } from '../redis.fixture.ts';

const t = useRedis(startRedis);
const pendingSet = () => new PendingSet(t.redis, { prefix: 'p' });
const entry = (group, id, body: string | Buffer = 'body') => ({ group, id, summary: id, body });

async function add(...entries) {
  const multi = t.redis.multi();
  for (const one of entries) pendingSet().queueAdd(multi, one);
  await exec(multi);
}

test('a taken entry stays readable, and is taken again, until it is acknowledged', async () => {
  const body = Buffer.from([0, 255, 128]);
  await add(entry('g:"', '1', body), entry('g:"', '1', body));
  const refs = await pendingSet().take(10);
  await add(entry('other', '2'));

  expect(await pendingSet().take(10)).toEqual([{ group: 'g:"', id: '1' }]);
  expect(await pendingSet().summaries('g:"')).toEqual(['1']);
  expect(await pendingSet().find('g:"', (text) => text === '1')).toEqual([entry('g:"', '1', body)]);
  expect(await pendingSet().find('other', (text) => text === '1')).toEqual([]);
  expect(await pendingSet().read(refs)).toEqual([entry('g:"', '1', body)]);
  expect(await pendingSet().ack(refs)).toEqual([]);
  expect(await pendingSet().ack(refs)).toEqual(refs);
  expect(await pendingSet().read(refs)).toEqual([]);
  expect(await pendingSet().take(10)).toEqual([{ group: 'other', id: '2' }]);
});

test('with topUp, an entry that is never acknowledged holds up no other, and keeps its age', async () => {
  const set = pendingSet();
  const take = async (max) => (await set.take(max, { topUp: true })).map(({ id }) => id);
  await add(entry('g', 'stuck'));
  expect(await take(2)).toEqual(['stuck']);
  await eventually(async () => (await set.stats()).oldestAgeMs).toBeGreaterThan(100);
  await add(entry('g', 'a'), entry('g', 'b'));
  expect(await take(1)).toEqual(['stuck']);

  const others = [];
  for (let round = 0; round < 2; round++) {
    const [first, id, ...rest] = await take(2);
    expect([first, rest]).toEqual(['stuck', []]);
    others.push(id);
    await set.ack([{ group: 'g', id }]);
  }
  expect(others.sort()).toEqual(['a', 'b']);
  expect((await set.stats()).entries).toBe(1);
  expect((await set.stats()).oldestAgeMs).toBeGreaterThan(100);
});

test('it drains while Redis is out of memory, in batches of any size', async () => {
  await add(...Array.from({ length: 9000 }, (_, index) => entry(`g${index % 7}`, `${index}`)));
  await t.exhaustMemory();
  const refs = await pendingSet().take(10_000);
  expect(refs).toHaveLength(9000);
  expect(await pendingSet().read(refs.slice(0, 25))).toHaveLength(25);
  expect(await pendingSet().stats()).toMatchObject({ entries: 9000, bytes: 36_000 });
  await pendingSet().ack(refs);
  expect(await pendingSet().stats()).toEqual({ entries: 0, bytes: 0, oldestAgeMs: 0 });
});

test('the age is that of the oldest entry left, even if the set is never empty', async () => {
  await add(entry('g', 'old'));
  await eventually(async () => (await pendingSet().stats()).oldestAgeMs).toBeGreaterThan(100);
  const refs = await pendingSet().take(10);
  const addedAt = Date.now();
  await add(entry('g', 'new'));
  expect((await pendingSet().stats()).oldestAgeMs).toBeGreaterThan(100);
  await pendingSet().ack(refs);
  expect((await pendingSet().stats()).oldestAgeMs).toBeLessThanOrEqual(Date.now() - addedAt + 1);
});

test('whatever the order of adds, takes, late acks and removals, only those remove an entry', async () => {
  const step = fc.tuple(fc.constantFrom('add', 'add', 'take', 'ack', 'remove'), fc.nat(11));
  const property = fc.asyncProperty(fc.array(step, { size: 'medium' }), async (steps) => {
    await t.redis.flushall();
    const set = pendingSet();
    const model = new Map();
    const batches = [];
    for (const [action, n] of steps) {
      const group = `g${n % 3}`;
      if (action === 'add') {
        await add(entry(group, `${n}`));
        model.set(`${n}`, group);
      } else if (action === 'take') batches.push(await set.take(1 + (n % 4)));
      else if (action === 'ack') {
        const batch = batches[n % batches.length] ?? [];
        await set.ack(batch);
        for (const { id } of batch) model.delete(id);
      } else {
        await set.removeGroup(group);
        for (const [id, owner] of model) if (owner === group) model.delete(id);
      }
    }
    expect((await set.stats()).entries).toBe(model.size);
    const drained = [];
    for (let refs = await set.take(3); refs.length > 0; refs = await set.take(3)) {
      drained.push(...(await set.read(refs)).map(({ id }) => id));
      await set.ack(refs);
    }
    expect(drained.sort()).toEqual([...model.keys()].sort());
    expect((await t.redis.keys('*')).filter((key) => key !== 'p:since')).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 30 });
});
