import { loadPlayer, saveEntry } from '@restat/players';
import { flushBatch } from '@restat/renewals';
import { startRedis } from '@restat/testing';
import { expect, it, onTestFinished } from 'vitest';
import { ownStack } from './test-stack.ts';

const games = ({ site }) =>
  expect.poll(async () => (await site.profile('Ann')).history?.games, { timeout: 20_000 });

it('does not trust the cache of a Redis that came back without its last writes', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const stack = await ownStack({ redis });
  const ann = stack.sim.addPlayer('Ann', { games: 3 });
  await stack.site.renew('Ann');
  await stack.flushed();
  await stack.store.redis.save();
  ann.play(2);
  await stack.site.renew('Ann');
  await stack.flushed();

  await redis.kill();
  await redis.start();
  await expect
    .poll(() => stack.site.profile('Ann'), { timeout: 20_000 })
    .toMatchObject({ possiblyBehind: false, history: { games: 5 } });
});

it('shows the games of a flush that was under way when Redis was wiped', async () => {
  const stack = await ownStack({ roles: ['api', 'worker'] });
  const { store, site } = stack;
  const ann = stack.sim.addPlayer('Ann', { games: 3 });
  await site.renew('Ann');
  await flushBatch(services);
  ann.play(2);
  await site.renew('Ann');

  const read = store.pending.read.bind(store.pending);
  store.pending.read = async (refs) => {
    const entries = await read(refs);
    await store.redis.flushall();
    await games(stack).toBe(3);
    return entries;
  };
  await flushBatch(services);
  await games(stack).toBe(5);
});

it('imports a gap that reaches Postgres after the schedule was rebuilt', async () => {
  const stack = await ownStack();
  const ann = stack.sim.addPlayer('Ann', { games: 3 });
  await stack.site.renew('Ann');
  await stack.flushed();

  // What a worker saves who read Ann before a wipe, and so takes these games to be covered.
  const ids = ann.play(5).reverse();
  const { id } = await stack.store.db.selectFrom('players').select('id').executeTakeFirstOrThrow();
  await saveEntry(stack.store, await loadPlayer(stack.store, id), 'renewal', {
    patch: { renewal: { at: Date.now(), ids, newGames: 0, noRecentGames: false } },
  });
  await games(stack).toBe(8);
});
