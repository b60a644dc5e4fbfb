import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { FatalError } from '@restat/runtime';

/** A kit has a few thousand. */
const MOST_ENTRIES = 50_000;
const MOST_MEGABYTES = 32;

/** macOS puts a hidden `._` file beside each one that it zips or copies. */
const IMAGE_NAME = /^[^.].*\.(png|jpe?g|webp)$/i;

/** Something in the kit that the import does not take. */
export interface Refusal {
  path: string;
  reason: string;
}

/** Each path begins with the folder's own name, which may be one of the kit's sections. */
export interface Listing {
  images: string[];
  refused: Refusal[];
}

/** Finds a folder's images without opening any. Links are followed, but never in a circle. */
export async function listKit(folder: string, mostEntries = MOST_ENTRIES): Promise<Listing> {
  const listing: Listing = { images: [], refused: [] };
  let entries = 0;

  /** `above` holds the real places of the folders that led here. */
  async function visit(path: string, above: readonly string[]): Promise<void> {
    const place = await realpath(join(dirname(folder), path));
    const stats = await stat(place);
    if (stats.isDirectory()) return visitFolder(path, place, above);
    if (above.length === 0) throw new Error('it is a file. Unpack the kit, and give its folder.');
    if (!IMAGE_NAME.test(basename(path))) return;
    // Reading a pipe or a device may never end.
    if (!stats.isFile()) throw new Error('not an ordinary file');
    if (stats.size > MOST_MEGABYTES * 2 ** 20) throw new Error(`over ${MOST_MEGABYTES} MB`);
    listing.images.push(path);
  }

  async function visitFolder(path: string, place: string, above: readonly string[]): Promise<void> {
    if (above.some((one) => join(one, sep).startsWith(join(place, sep))))
      throw new Error('a link back to a folder that holds it');
    const names = await readdir(place);
    entries += names.length;
    if (entries > mostEntries) {
      throw new FatalError(
        `${folder} holds over ${mostEntries.toLocaleString('en')} files and folders, far more than the kit has. Give the kit's own folder.`,
      );
    }
    for (const inside of names.map((name) => join(path, name))) {
      await visit(inside, [...above, place]).catch((error: Error) => {
        if (error instanceof FatalError) throw error;
        listing.refused.push({ path: inside, reason: reasonOf(error) });
      });
    }
  }

  await visit(basename(folder), []).catch((error: Error) => {
    if (error instanceof FatalError) throw error;
    throw new FatalError(`Cannot read the kit at ${folder}: ${reasonOf(error)}`);
  });
  return listing;
}

const REASONS: Record<string, string | undefined> = {
  ELOOP: 'a loop of links',
  ENOENT: 'nothing is there',
  EACCES: 'no permission to read it',
};

export function reasonOf({ code = '', message }: NodeJS.ErrnoException): string {
  return REASONS[code] ?? message;
}
