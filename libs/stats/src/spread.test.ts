import { expect, it } from 'vitest';
import { midRankOf, percentileOf, rateAt, spreadsOf, tallyRates } from './spread.ts';
import { Tally } from './tally.ts';

/** Of ten-minute games. */
function spreadOf(totals) {
  const tally = new Tally();
  for (const total of totals) tallyRates(tally, [total], 600, 1);
  return spreadsOf(tally).damageDealt;
}

it('gives percentiles within one point, and the rates at them', () => {
  const spread = spreadOf(Array.from({ length: 1000 }, (_, index) => 10 * (index + 1)));
  for (const percentile of [5, 25, 50, 90]) {
    expect(percentileOf(spread, 10 * percentile)).toBeCloseTo(percentile, 0);
    expect(percentileOf(spread, rateAt(spread, percentile))).toBeCloseTo(percentile);
  }
  expect([percentileOf(spread, 0.1), percentileOf(spread, 1e9)]).toEqual([0, 100]);
});

it('gives zero no percentile, and anything more is above all who had none', () => {
  const spread = spreadOf([...Array(80).fill(0), ...Array(20).fill(500), null]);
  expect([spread.games, percentileOf(spread, 0), rateAt(spread, 50)]).toEqual([100, null, 0]);
  expect([percentileOf(spread, 1), midRankOf(spread, 0)]).toEqual([80, 40]);
});

it('leaves out a measure that much of the sample was stored without', () => {
  const tally = new Tally();
  const add = (games, totals) => {
    for (let game = 0; game < games; game++) tallyRates(tally, totals, 600, 1);
    return spreadsOf(tally).allyHealing.games;
  };
  expect(add(100, Array(7).fill(5))).toBe(0);
  expect(add(100, Array(8).fill(5))).toBe(0);
  expect(add(800, Array(8).fill(5))).toBe(900);
});

it('leaves nothing behind when games are taken off', () => {
  const tally = new Tally();
  for (const sign of [1, -1]) tallyRates(tally, [900, 0, null, 3], 700, sign);
  expect(tally.toJSON()).toEqual({});
});
