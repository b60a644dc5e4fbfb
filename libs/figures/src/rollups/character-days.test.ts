import { DAY_MS, groupBy, HOUR_MS, lastDays, percentileOf } from '@restat/stats';
import { sharedServices } from '@restat/work/fixture';
import { beforeAll, expect, it } from 'vitest';
import { figuresFeature } from '../figures-feature.ts';
import { storeLobbies, trueGames, TrueSums, trueTier } from '../figures.fixture.ts';
import { loadCharacterSums } from './character-days.ts';
import { loadSpreads } from './load-tallies.ts';

const services = sharedServices([figuresFeature], { simulator: { crowd: { rankedShare: 0.9 } } });
const isRanked = ({ mode }) => mode === 'ranked';

/** `favourite` are the players of the most common pick, and `recent` only their games. */
let favourite, recent, old;

beforeAll(async () => {
  const games = trueGames(services.sim, 2 * HOUR_MS, 130);
  const people = games
    .filter(isRanked)
    .flatMap(({ participants }) => participants)
    .filter(({ bot }) => !bot);
  const picks = groupBy(people, ({ characterCode, weapon }) => `${characterCode}/${weapon}`);
  [favourite] = [...picks.values()].sort((a, b) => b.length - a.length);
  recent = games.filter(({ participants }) => participants.some((one) => favourite.includes(one)));
  old = trueGames(services.sim, 25 * DAY_MS, 5);
  await storeLobbies(services, [...recent, ...old]);
});

it("has the sums of a recount of the simulator's world", async () => {
  const recount = new TrueSums();
  for (const game of [...recent, ...old].filter(isRanked)) recount.add(game);
  const inOrder = (sums) =>
    sums.sort(
      (a, b) => a.characterCode - b.characterCode || a.weaponCode - b.weaponCode || a.tier - b.tier,
    );
  const stored = await loadCharacterSums(services.store.db, { mode: 'ranked', ...lastDays(30) });
  expect(inOrder(stored)).toEqual(inOrder(recount.all));
});

it('gives percentiles near the exact ones, and none for a small sample', async () => {
  const [{ characterCode, weapon: weaponCode }] = favourite;
  const key = { mode: 'ranked', characterCode, weaponCode };
  const [all, iron] = await loadSpreads(services.store.db, [
    { ...key, tier: null },
    { ...key, tier: 'iron' },
  ]);
  const stayed = favourite.filter(({ leaver }) => !leaver);
  const rates = stayed
    .map(({ measures, durationSeconds }) => (60 * measures.damageTaken) / durationSeconds)
    .sort((a, b) => a - b);
  expect(all.damageTaken.games).toBe(rates.length);
  const exact = (rate) => (100 * rates.filter((one) => one < rate).length) / rates.length;
  for (const rate of rates) {
    expect(percentileOf(all.damageTaken, rate)).toBeGreaterThanOrEqual(exact(rate / 1.08));
    expect(percentileOf(all.damageTaken, rate)).toBeLessThanOrEqual(exact(rate * 1.08));
  }
  expect(iron.vision.games).toBe(stayed.filter(({ rpBefore }) => trueTier(rpBefore) === 0).length);
  expect(percentileOf(iron.vision, 1)).toBeNull();
});
