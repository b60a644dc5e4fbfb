import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownServices } from '@restat/work/fixture';
import { expect, it, onTestFinished } from 'vitest';
import { archiveDuty } from './archive-duty.ts';
import { newFolder } from './duckdb.fixture.ts';

it("pauses while the archive's disk is low, and says so", async () => {
  const disk = await newFolder();
  // Mounting takes root, as the rest of CI does.
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=10m', 'tmpfs', disk]);
  onTestFinished(() => void execFileSync('umount', [disk]));
  const duty = archiveDuty(await ownServices([], { env: { ARCHIVE: 'on', ARCHIVE_DIR: disk } }));
  writeFileSync(join(disk, 'filler'), Buffer.alloc(9e6));
  expect(await duty.step()).toEqual({
    state: 'paused',
    reason: expect.stringContaining(`The disk of ${disk} is nearly full`),
  });
  rmSync(join(disk, 'filler'));
  expect(await duty.step()).toEqual({ state: 'idle' });
});
