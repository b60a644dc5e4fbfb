import { loadConfig } from '@restat/runtime';
import { HOUR_MS, lastDays, placeOfTier } from '@restat/stats';
import { IDLE } from '@restat/work';
import { sharedServices } from '@restat/work/fixture';
import { sql } from 'kysely';
import { beforeAll, expect, it } from 'vitest';
import { figuresFeature } from '../figures-feature.ts';
import { readRollups, storeLobbies, trueGames } from '../figures.fixture.ts';
import { loadCharacterSums } from '../rollups/character-days.ts';
import { advanceRebuild, rebuildProgress, startRebuild } from './rebuild.ts';

const services = sharedServices([figuresFeature], { simulator: { crowd: { rankedShare: 1 } } });
const rowsOf = async (query) => (await query.execute(services.store.db)).rows;

beforeAll(() => storeLobbies(services, trueGames(services.sim, 2 * HOUR_MS, 5)));

/** Runs the duty as a scheduler with these settings would, until it has nothing to do. */
async function runDuty(env = {}) {
  const duty = figuresFeature.duties.rebuild({ ...services, config: loadConfig(env) });
  while ((await duty.step()) !== IDLE);
  expect(await rebuildProgress(services.store.db)).toBeNull();
}

it('reads every figure from the kept rows, and goes on from where it was cut short', async () => {
  const stored = () => rowsOf(sql`select * from participants order by game_id, seat`);
  const before = [await stored(), await readRollups(services)];
  await rowsOf(sql`update participants set kills = 0, placement = 9`);

  await startRebuild(services.store.db);
  expect(await advanceRebuild(services)).toMatchObject({ stage: 'matches' });
  await runDuty();
  expect([await stored(), await readRollups(services)]).toEqual(before);
});

it('brings changed tier lines to stored figures by itself', async () => {
  async function tiers() {
    const sums = await loadCharacterSums(services.store.db, { mode: 'ranked', ...lastDays(7) });
    return [...new Set(sums.map(({ tier }) => tier))];
  }
  expect((await tiers()).length).toBeGreaterThan(1);
  const lines = {
    bronze: [1, 1],
    silver: [2, 1],
    gold: [3, 1],
    platinum: [4, 1],
    diamond: [5, 1],
    meteorite: [6, 1],
    mythril: 7,
  };
  await runDuty({ TIER_LINES: JSON.stringify({ [services.sim.seasonId]: lines }) });
  expect(await tiers()).toEqual([placeOfTier('mythril')]);
});
