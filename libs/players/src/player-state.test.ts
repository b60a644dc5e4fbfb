import { contains, subtract, union } from '@restat/stats';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { highestGap, mergeStates } from './player-state.ts';

const ranges = fc
  .array(fc.tuple(fc.nat(40), fc.nat(6)))
  .map((pairs) => union(pairs.map(([from, length]) => [from, from + length])));

it('joins and subtracts ranges as sets of numbers', () => {
  fc.assert(
    fc.property(ranges, ranges, fc.nat(50), (a, b, value) => {
      expect(contains(union(a, b), value)).toBe(contains(a, value) || contains(b, value));
      expect(contains(subtract(a, b), value)).toBe(contains(a, value) && !contains(b, value));
      expect(union(subtract(a, b))).toEqual(subtract(a, b));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('merges patches to the same state in any order, any number of times', () => {
  const patch = fc.record(
    {
      token: fc.nat(9).map((at) => ({ at, value: `token${at}` })),
      renewal: fc
        .tuple(fc.nat(9), fc.nat(3))
        .map(([at, newGames]) => ({ at, ids: [at], newGames, noRecentGames: false })),
      coverage: ranges,
      lastRanked: fc.nat(9).map((gameId) => ({ gameId, seasonId: 1, rp: gameId })),
      seasons: fc.dictionary(
        fc.constantFrom('39', '41', '43'),
        fc.nat(9).map((at) => ({ at, final: at > 5, rp: at })),
      ),
      viewedAt: fc.nat(),
    },
    { requiredKeys: [] },
  );
  const patchesAndShuffled = fc
    .array(patch, { minLength: 1 })
    .chain((all) =>
      fc.tuple(
        fc.constant(all),
        fc.shuffledSubarray([...all, ...all], { minLength: 2 * all.length }),
      ),
    );
  fc.assert(
    fc.property(patchesAndShuffled, ([patches, shuffled]) => {
      expect(shuffled.reduce(mergeStates, {})).toEqual(patches.reduce(mergeStates, {}));
    }),
    { seed: 1 },
  );
});

it('keeps the newer page when an older one is saved after it', () => {
  const [fresh, slept] = [
    { at: 1, ids: [90, 80] },
    { at: 2, ids: [30, 20] },
  ];
  expect(mergeStates({ renewal: fresh }, { renewal: slept }).renewal).toEqual({
    at: 2,
    ids: [90, 80],
  });
});

it('finds the highest gap below or on the newest page', () => {
  const renewal = { ids: [90, 80, 70] };
  expect(
    highestGap({
      renewal,
      coverage: [
        [0, 70],
        [80, 80],
        [90, 90],
      ],
    }),
  ).toBeNull();
  expect(
    highestGap({
      renewal,
      coverage: [
        [0, 20],
        [70, 90],
      ],
    }),
  ).toBe(69);
  expect(
    highestGap({
      renewal,
      coverage: [
        [0, 70],
        [90, 90],
      ],
    }),
  ).toBe(80);
});

it('lets a real game outrank one that was dated far ahead', () => {
  const [real, absurd] = [{ lastGameAt: Date.now() }, { lastGameAt: Date.UTC(2999, 0) }];
  expect(mergeStates(absurd, real).lastGameAt).toBe(real.lastGameAt);
  expect(mergeStates(absurd, {}).lastGameAt).toBeUndefined();
});
