import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { censusDone } from '../census-truth.ts';
import { postHook } from '../channel.ts';
import { RoleProcess } from '../role-process.ts';
import { playerPath } from '../site-client.ts';
import { TEST_SETTINGS } from '../stack.ts';
import { ownStack } from '../test-stack.ts';
import { until } from '../until.ts';
import { expectSameGames, expectSameReplies, readSaved, restoreStores } from './saved-stores.ts';
import { migrateDatabase } from '@restat/backup';
import { connectDatabase } from '@restat/db';
import { FEATURES } from '@restat/features';
import { startRebuild, stepRebuild, tallyQueued } from '@restat/figures';
import { rollupsOf } from '@restat/work';

const saved = readSaved('format-1.json.gz');

it('starts the census on what 0.1.0 stored, and a rebuild then changes no figure', async () => {
  const stack = await ownStack({
    ...(await restoreStores(saved)),
    env: { PERIODIC_RENEWAL: undefined, CENSUS: undefined, CENSUS_DAYS: '1' },
    simulator: { seed: 2, crowd: { idsPerDay: 60 } },
    roles: ['api', 'worker'],
  });
  // The stored games are of another world, so the census needs one of this world's to start from.
  stack.sim.addPlayer('Newcomer').play(1);
  await stack.site.renew('Newcomer');
  await stack.start('scheduler');
  expect(await censusDone(stack)).toMatchObject({ state: 'caught_up', coverage: 1 });
  await stack.running('worker')[0].stop();
  await until('all is flushed', async () => (await stack.store.pending.stats()).entries === 0);
  while (await tallyQueued(stack.store.db));
  const figures = () =>
    Promise.all(
      ['character_days', 'patch_days', 'player_picks'].map(async (table) => {
        const all = sql`select to_jsonb(one) from ${sql.table(table)} as one order by 1`;
        return (await all.execute(stack.store.db)).rows;
      }),
    );
  const live = await figures();
  expect(live.map((rows) => rows.length > 0)).toEqual([true, true, true]);
  await startRebuild(stack.store.db);
  while (await stepRebuild(stack.store.db, rollupsOf(FEATURES)));
  expect(await figures()).toEqual(live);
});

it('opens whole what 0.1.0 stored, after a migration that was cut short', async () => {
  const stores = await restoreStores(saved);
  const db = connectDatabase(stores.databaseUrl, { onError() {}, silenceMs: 0 });
  for (const stage of ['Moving games', 'Rebuilding']) {
    const cutShort = migrateDatabase(db, FEATURES, (line) => {
      if (line.startsWith(stage)) throw new Error('cut short');
    });
    await expect(cutShort).rejects.toThrow('cut short');
  }
  await db.destroy();
  const early = new RoleProcess('api', {
    ...TEST_SETTINGS,
    DATABASE_URL: stores.databaseUrl,
    REDIS_URL: stores.redis.url,
    ER_API_URL: 'http://127.0.0.1:1',
  });
  expect([await early.exitCode, early.output()]).toEqual([
    78,
    expect.stringContaining('restat migrate'),
  ]);

  // With the stores' own seed, a new player would have Ann's user code.
  const stack = await ownStack({ ...stores, roles: ['api'], simulator: { seed: 2 } });
  const { site } = stack;
  await expectSameGames(stack, saved);
  await expectSameReplies(stack, saved.replies);

  stack.sim.addPlayer('Waiting', { games: 1, mode: 'loneWolf' });
  await Promise.all([stack.start('worker'), stack.start('scheduler')]);
  await stack.flushed();
  await stack.restat(['cache', 'clear']);
  await expectSameReplies(stack, saved.replies);
  expect((await site.profile('Waiting')).history.games).toBe(1);
  expect((await site.get(playerPath('Gone'))).body.code).toBe('player_erased');
  expect((await site.get(`/api/overlays/${saved.overlay.token}`)).body).toMatchObject({
    nickname: 'Ann',
    delaySeconds: 90,
  });
  expect(await postHook(stack.url, 'publish', saved.channel, 1)).toBe(204);

  // One of the two rows that 0.1.0 set aside had only an odd optional value.
  expect((await site.profile('달빛')).history).toMatchObject({ games: 4, skipped: 2 });
  expect((await stack.restat(['rebuild'])).output).toContain('1 stored, 1 left');
  expect((await site.profile('달빛')).history).toMatchObject({ games: 5, skipped: 1 });
});
