import { failed } from '@restat/work';
import { expect, it } from 'vitest';
import { renewalState } from './renewal-state.ts';

it.each([
  [29_000, undefined],
  [31_000, true],
  [300_000, true],
])('marks a failure from %i ms ago as old: %s', async (ageMs, old) => {
  const queue = {
    status: async () => ({ state: 'done', outcome: failed('upstream_down'), ageMs }),
  };
  expect(await renewalState({ queue }, 'Ann', null)).toEqual({
    status: 'failed',
    reason: 'upstream_down',
    old,
  });
});
