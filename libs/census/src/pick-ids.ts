import { blockOf, type Blocks, CENSUS_BLOCK_IDS, UNREAD_BLOCK } from '@restat/matches';
import type { Range } from '@restat/stats';

/** Odd, and near the golden section of a block, so that any number of steps lie evenly in it. */
const STRIDE = 157;

/**
 * The unread ids of a range, in the order in which to read them: one from each block, newest first,
 * then a second from each, and so on. Wherever the budget ends, every stretch has the same share.
 */
export function* unreadIds(blocks: Blocks, [fromId, toId]: Range): Generator<number> {
  const open: { block: number; read: string }[] = [];
  for (let block = blockOf(toId); block >= blockOf(fromId); block--) {
    const read = blocks.get(block) ?? UNREAD_BLOCK;
    if (read.includes('0')) open.push({ block, read });
  }
  for (let round = 0; round < CENSUS_BLOCK_IDS; round++) {
    for (const { block, read } of open) {
      const offset = ((round + block) * STRIDE) % CENSUS_BLOCK_IDS;
      const id = block * CENSUS_BLOCK_IDS + offset;
      if (read[offset] === '0' && fromId <= id && id <= toId) yield id;
    }
  }
}
