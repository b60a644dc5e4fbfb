import { randomBytes } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readDisk } from '@restat/runtime';

/*
 * Postgres stops on a full disk and cannot start there, and then no backup can be made. So the data
 * folder keeps a file that a backup may delete. It is as large as three segments of Postgres's log.
 */

const PIECE_BYTES = 2 ** 20;
const RESERVE_BYTES = 48 * PIECE_BYTES;

export async function keepReserve(folder: string): Promise<void> {
  const size = statSync(reserveIn(folder), { throwIfNoEntry: false })?.size ?? 0;
  if (size < RESERVE_BYTES && (await freeBytes(folder)) > 2 * RESERVE_BYTES) await fill(folder);
}

/** Runs `work` with the reserve's room if the disk is full, and then takes back what is left. */
export async function withReserve(
  folder: string,
  work: (roomMade: boolean) => Promise<void>,
): Promise<void> {
  if (!existsSync(reserveIn(folder)) || (await freeBytes(folder)) > RESERVE_BYTES)
    return work(false);
  await rm(reserveIn(folder));
  await work(true).finally(() => fill(folder));
}

function reserveIn(folder: string): string {
  return join(folder, 'reserve');
}

async function freeBytes(folder: string): Promise<number> {
  return (await readDisk({ DATA_DIR: folder }))!.freeBytes;
}

/** If the disk fills first, a smaller reserve is better than none. */
async function fill(folder: string): Promise<void> {
  // Zeros would take no room on a file system that compresses.
  const pieces = Array<Buffer>(RESERVE_BYTES / PIECE_BYTES).fill(randomBytes(PIECE_BYTES));
  await writeFile(reserveIn(folder), pieces).catch(() => {});
}
