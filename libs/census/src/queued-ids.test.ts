import { UNREAD_BLOCK } from '@restat/matches';
import { failed } from '@restat/work';
import { expect, it } from 'vitest';
import { QueuedIds } from './queued-ids.ts';

it('takes ids that always fail for a breakdown only once', () => {
  const queued = new QueuedIds(null);
  const bad = new Map([1, 2, 3, 4, 5, 6, 7, 8].map((id) => [id, failed('upstream_down')]));
  const blocks = new Map([[0, `1${UNREAD_BLOCK.slice(1)}`]]);
  queued.settle(bad, blocks);
  expect(queued.breakdown).not.toBeNull();

  queued.settle(new Map([[0, null]]), blocks);
  expect([queued.breakdown, queued.isFree(1)]).toEqual([null, true]);
  queued.settle(bad, blocks);
  expect([queued.breakdown, queued.isFree(1)]).toEqual([null, false]);
  expect(queued.trouble).toMatch(/^Game 1 and 7 more/);
});
