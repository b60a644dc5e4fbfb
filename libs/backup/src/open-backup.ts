import { pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { describeError, FatalError } from '@restat/runtime';
import { findRows, type Manifest, readManifest } from './format.ts';

/** The longest rows are players' packed histories, and 100,000 games make about a third of this. */
const LONGEST_ROW_MB = 64;

/** A backup that is read once, from start to end. */
export interface Backup {
  manifest: Manifest;
  /** The next rows, as text for COPY. `onRows` hears how many each piece completes. */
  take(rows: number, onRows?: (rows: number) => void): AsyncGenerator<Buffer>;
  /** Throws unless the file ends here, with the checksum of all that was read. */
  finish(): Promise<void>;
}

function damaged(why: string): FatalError {
  return new FatalError(`That is not a whole backup from \`restat backup\` (${why}).`);
}

export async function openBackup(input: Readable): Promise<Backup> {
  // A fault of either stage reaches the reader of the last.
  const gunzipped = pipeline(input, createGunzip({ chunkSize: 256 * 1024 }), () => {});
  const chunks: AsyncIterator<Buffer, undefined> = gunzipped[Symbol.asyncIterator]();
  let unread: Buffer = Buffer.alloc(0);

  async function hasMore(): Promise<boolean> {
    if (unread.length > 0) return true;
    const { value } = await chunks.next().catch((error: unknown) => {
      throw damaged(describeError(error));
    });
    unread = value ?? unread;
    return unread.length > 0;
  }

  async function* take(wanted: number, onRows?: (rows: number) => void): AsyncGenerator<Buffer> {
    for (let rowBytes = 0; wanted > 0;) {
      if (!(await hasMore())) throw damaged('rows are missing');
      const { rows, end } = findRows(unread, wanted);
      wanted -= rows;
      const piece = wanted > 0 ? unread : unread.subarray(0, end);
      unread = unread.subarray(piece.length);
      rowBytes = (rows > 0 ? 0 : rowBytes) + piece.length - end;
      if (rowBytes > LONGEST_ROW_MB * 1e6)
        throw damaged(`a line is over ${LONGEST_ROW_MB} MB long`);
      onRows?.(rows);
      yield piece;
    }
  }

  return {
    manifest: readManifest(String(await buffer(take(1)))),
    take,
    async finish() {
      if (await hasMore()) throw damaged('it has rows that it does not list');
    },
  };
}
