import { startRedis } from '@restat/testing';
import { beforeEach, expect, test } from 'vitest';
import { defineLibrary } from './library.ts';
import { useRedis } from './redis.fixture.ts';
import { useWorkQueue } from './work/work-queue.fixture.ts';

const t = useRedis(startRedis);
const { open } = useWorkQueue(t);
beforeEach(() => t.redis.function('FLUSH'));

const include = `local builds, key = {}\n-- Each call:\nkey = KEYS[1]\nbuilds[#builds + 1] = true`;
const version = (step) =>
  defineLibrary('test', [include], {
    add: `#!lua\nreturn redis.call('INCRBY', key, ${step})`,
    remove: `#!lua flags=allow-oom\nreturn redis.call('DEL', key)`,
    callsSinceBuilt: `return #builds`,
  });

test('includes are built once, and their last part runs at each call', async () => {
  const { add, callsSinceBuilt } = version(1);
  for (const key of ['a', 'b', 'b']) await add.run(t.redis, [key], []);
  expect(await t.redis.mget('a', 'b')).toEqual(['1', '2']);
  expect(await callsSinceBuilt.run(t.redis, ['a'], [])).toBeGreaterThan(1);
});

test('two versions of a library share a Redis, and survive FUNCTION FLUSH', async () => {
  for (let round = 0; round < 4; round++) {
    if (round === 2) await t.redis.function('FLUSH');
    for (const step of [1, 10]) await version(step).add.run(t.redis, ['n'], []);
  }
  expect(await t.redis.get('n')).toBe('44');
  expect(await t.redis.function('LIST')).toHaveLength(2);
});

test.each(['loaded', 'not loaded'])(
  'flags hold out of memory, with the library %s',
  async (state) => {
    const { add, remove } = version(1);
    await add.run(t.redis, ['n'], []);
    if (state === 'not loaded') await t.redis.function('FLUSH');
    await t.exhaustMemory();
    await expect(add.run(t.redis, ['n'], [])).rejects.toThrow('OOM');
    expect(await remove.run(t.redis, ['n'], [])).toBe(1);
  },
);

test('queues that share the library keep to their own keys and lanes', async () => {
  const [first, second] = [open(), open({ prefix: 'other', lanes: ['live', 'click'] })];
  for (const id of ['a', 'b']) {
    await first.push(`first ${id}`, { lane: 'click' });
    await second.push(`second ${id}`, { lane: 'click' });
  }
  expect(await t.redis.lrange('q:lane:click', 0, -1)).toEqual(['first b', 'first a']);
  expect(await t.redis.lrange('other:lane:click', 0, -1)).toEqual(['second b', 'second a']);
  expect(await second.status('second b')).toEqual({ state: 'queued', lane: 'click', position: 2 });
});

test('a call that fails halfway leaves nothing for the next to send', async () => {
  const queue = open();
  await queue.status('loads the library');
  await t.redis.set('q:places:2', 'of the wrong type');
  const pushes = ['a', 'b'].map((id) => queue.push(id, { lane: 'click', client: 'same' }));
  await expect(Promise.all(pushes)).rejects.toThrow('WRONGTYPE');
  await queue.push('c', { lane: 'live' });
  expect(await t.redis.hkeys('q:jobs')).toEqual(['c']);
});
