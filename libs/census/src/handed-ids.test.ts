import { UNREAD_BLOCK } from '@restat/matches';
import { failed } from '@restat/work';
import { expect, it } from 'vitest';
import { HandedIds } from './handed-ids.ts';

it('takes ids that always fail for a breakdown only once', () => {
  const handed = new HandedIds(null);
  const bad = new Map([1, 2, 3, 4, 5, 6, 7, 8].map((id) => [id, failed('upstream_down')]));
  const blocks = new Map([[0, `1${UNREAD_BLOCK.slice(1)}`]]);
  handed.settle(bad, blocks);
  expect(handed.breakdown).not.toBeNull();

  handed.settle(new Map([[0, null]]), blocks);
  expect([handed.breakdown, handed.isFree(1)]).toEqual([null, true]);
  handed.settle(bad, blocks);
  expect([handed.breakdown, handed.isFree(1)]).toEqual([null, false]);
  expect(handed.trouble).toMatch(/^Game 1 and 7 more/);
});
