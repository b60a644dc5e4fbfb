import fc from 'fast-check';
import { expect, it } from 'vitest';
import { differencesOf } from './differences.ts';
import { byMeasure, MEASURE_NAMES } from './measures.ts';
import { spreadsOf, tallyRates } from './spread.ts';
import { Tally } from './tally.ts';

/** A sample whose every measure runs evenly from 100 to 1,100 a minute. */
function sampleOf(games) {
  const tally = new Tally();
  for (let game = 0; game < games; game++) {
    const totals = MEASURE_NAMES.map(() => 100 + (1000 * game) / games);
    tallyRates(tally, totals, 60, 1);
  }
  return spreadsOf(tally);
}
const others = sampleOf(1000);
const gamesOf = (count, rates) => Array(count).fill({ ...byMeasure(() => 600), ...rates });

it('names the furthest above and the furthest below, then the furthest of the rest', () => {
  const rates = { vision: 1090, hunting: 1050, credits: 1000, damageDealt: 350 };
  const differences = differencesOf(gamesOf(30, rates), others);
  expect(differences.map(({ measure }) => measure)).toEqual(['vision', 'hunting', 'damageDealt']);
  expect(differences[2]).toEqual({
    measure: 'damageDealt',
    percentile: expect.closeTo(25, 0),
    rate: 350,
    usualRate: expect.closeTo(600, -1),
  });
});

it('says nothing on too few games, of theirs or of others', () => {
  expect(differencesOf(gamesOf(9, { vision: 1090 }), others)).toBeNull();
  expect(differencesOf(gamesOf(30, { vision: 1090 }), sampleOf(49))).toBeNull();
  expect(differencesOf(gamesOf(10, { vision: 800 }), others)).toEqual([]);
  expect(differencesOf(gamesOf(30, { vision: 800 }), others)).toHaveLength(1);
});

it('names no difference that the medians do not show', () => {
  const tally = new Tally();
  for (let game = 0; game < 1000; game++) tallyRates(tally, [game < 900 ? 0 : 500], 60, 1);
  const games = (shielded) =>
    Array.from({ length: 30 }, (_, game) => ({ damageDealt: game < shielded ? 900 : 0 }));
  // Their mean percentile is far above 50, but it would read "0 a minute, where 0 is usual".
  expect(differencesOf(games(14), spreadsOf(tally))).toEqual([]);
  expect(differencesOf(games(20), spreadsOf(tally))).toMatchObject([{ rate: 900, usualRate: 0 }]);
});

it('finds a difference in few typical players', () => {
  const rate = fc.noBias(fc.integer({ min: 100, max: 1100 }));
  const games = fc.array(fc.record(byMeasure(() => rate)), { minLength: 20, maxLength: 20 });
  const players = fc.sample(games, { seed: 1, numRuns: 400 });
  const flagged = players.filter((player) => differencesOf(player, others).length > 0);
  expect(flagged.length / players.length).toBeLessThan(0.08);
});
