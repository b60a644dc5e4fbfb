import { CENSUS_BLOCK_IDS, UNREAD_BLOCK } from '@restat/matches';
import { expect, it } from 'vitest';
import { unreadIds } from './pick-ids.ts';

function read(blocks, ids) {
  for (const id of ids) {
    const block = Math.floor(id / CENSUS_BLOCK_IDS);
    const bits = [...(blocks.get(block) ?? UNREAD_BLOCK)];
    blocks.set(block, bits.with(id % CENSUS_BLOCK_IDS, '1').join(''));
  }
}

it('gives each unread id of a range once', () => {
  const blocks = new Map();
  read(blocks, [1000, 1001, 1500]);
  const expected = Array.from({ length: 1001 }, (_, index) => 1000 + index);
  expect([...unreadIds(blocks, [1000, 2000])].sort((a, b) => a - b)).toEqual(
    expected.filter((id) => ![1000, 1001, 1500].includes(id)),
  );
});

it('takes the same share of every hour when the budget covers a third, and all of it by night', () => {
  const [blocks, taken, idsAnHour] = [new Map(), [], 1600];
  for (let hour = 24; hour < 120; hour++) {
    const budget = hour % 24 < 12 ? (2 * idsAnHour) / 3 : 0;
    const lastDay = [(hour - 23) * idsAnHour, (hour + 1) * idsAnHour - 1];
    const ids = [...unreadIds(blocks, lastDay)].slice(0, budget);
    read(blocks, ids);
    taken.push(...ids);
  }
  const shares = Array.from({ length: 24 }, (_, hour) => {
    return taken.filter((id) => Math.floor(id / idsAnHour) === 72 + hour).length / idsAnHour;
  });
  expect(Math.min(...shares)).toBeGreaterThan(0.28);
  expect(Math.max(...shares)).toBeLessThan(0.39);
});
