import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tierCutoffs, tierOf, TIERS } from './tier.ts';

it.each([
  [0, null, 'iron', 4],
  [599, null, 'iron', 1],
  [600, null, 'bronze', 4],
  [2150, null, 'silver', 1],
  [3950, null, 'platinum', 3],
  [6399, null, 'diamond', 1],
  [7300, null, 'meteorite', 1],
  [7600, null, 'mythril', null],
  [8299, 1, 'mythril', null],
  [8300, 300, 'immortal', null],
  [8300, 301, 'titan', null],
  [9000, 1001, 'mythril', null],
  [9000, null, 'mythril', null],
])('%i RP at rank %s is %s %s', (rp, rank, name, division) => {
  expect(tierOf(rp, rank)).toEqual({ name, division });
});

it('never gives more RP a lower tier', () => {
  const height = (rp) => TIERS.indexOf(tierOf(rp).name) * 10 - (tierOf(rp).division ?? 0);
  fc.assert(
    fc.property(fc.nat(10_000), fc.nat(500), (rp, more) => height(rp + more) >= height(rp)),
    { seed: 1 },
  );
});

it('takes the top cut-offs from the ladder once their places are full', () => {
  const ladder = Array.from({ length: 500 }, (_, index) => ({
    rank: index + 1,
    rp: 10_000 - index,
  }));
  expect(tierCutoffs(ladder).slice(0, 3)).toEqual([
    { tier: 'immortal', rp: 9701 },
    { tier: 'titan', rp: 8300 },
    { tier: 'mythril', rp: 7600 },
  ]);
});
