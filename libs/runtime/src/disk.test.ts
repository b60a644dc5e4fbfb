import { expect, it, vi } from 'vitest';

// Test files share their modules, so the mock goes into a copy.
const statfs = vi.fn();
vi.doMock('node:fs/promises', () => ({ statfs }));
const { readDisk } = await import('./disk.ts?mocked');
vi.doUnmock('node:fs/promises');

const GB = 2 ** 30;

it.for([
  [4000, 50, false],
  [100, 2.1, false],
  [100, 1.9, true],
  [1, 0.5, false],
  [1, 0.125, true],
])('of %d GB, %d free is low: %s', async ([totalGb, freeGb, low]) => {
  const blocks = (gb) => (gb * GB) / 4096;
  // `bfree` counts blocks that only root may use.
  const sizes = { blocks: blocks(totalGb), bfree: blocks(totalGb), bavail: blocks(freeGb) };
  statfs.mockResolvedValue({ bsize: 4096, ...sizes });
  expect(await readDisk({ DATA_DIR: '/data' })).toEqual({ freeBytes: freeGb * GB, low });
});

it('has no reading without DATA_DIR', async () => {
  expect(await readDisk({})).toBeNull();
});
