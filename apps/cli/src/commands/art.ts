import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { type Config, FatalError } from '@restat/runtime';
import { describeCoverage, describeFiles } from '../art/describe-import.ts';
import { listKit, reasonOf, type Refusal } from '../art/list-kit.ts';
import { type Match, matchKit, thingsOf } from '../art/match-kit.ts';
import { withShrinker } from '../art/web-images.ts';
import { progressPrinter } from '../progress.ts';
import { clearPictures, type Picture, savePictures } from '@restat/catalog';
import { readDocument } from '@restat/db';
import { withServices } from '../connect.ts';

export async function importArt(config: Config, given: string): Promise<void> {
  const folder = resolve(given);
  const kit = await listKit(folder);
  await withServices(config, async ({ store: { db, events } }) => {
    const names = await readDocument(db, 'names:en');
    if (!names) {
      throw new FatalError(
        "The kit's files are matched by name, and the game's names have not been fetched yet. Let Restat run for a minute, then try again.",
      );
    }
    const things = thingsOf(names);
    const matches = matchKit(kit.images, things);
    const { pictures, refused } = await makePictures(dirname(folder), matches.matched);
    for (const line of describeFiles(matches, [...kit.refused, ...refused])) console.log(line);
    if (config.source === 'demo')
      console.log('This is the demo, whose items and traits have made-up names.');
    if (pictures.length === 0) {
      throw new FatalError(
        `Nothing in ${folder} was imported. Give the folder that holds the kit's sections, such as "01. Character".`,
      );
    }

    const index = await savePictures(db, pictures);
    await events.publish({ documents: true });
    console.log(`Pictures imported: ${pictures.length}. The site now has:`);
    for (const line of describeCoverage(index, things)) console.log(line);
  });
}

export function clearArt(config: Config): Promise<void> {
  return withServices(config, async ({ store: { db, events } }) => {
    await clearPictures(db);
    await events.publish({ documents: true });
    console.log('Removed the imported pictures.');
  });
}

function makePictures(
  parent: string,
  matches: readonly Match[],
): Promise<{ pictures: Picture[]; refused: Refusal[] }> {
  return withShrinker(async (shrink) => {
    const pictures: Picture[] = [];
    const refused: Refusal[] = [];
    const print = progressPrinter();
    for (const [done, { path, kind, codes }] of matches.entries()) {
      print(`Making images: ${done} of ${matches.length}`);
      try {
        const image = shrink(await readFile(join(parent, path)), kind);
        pictures.push(...codes.map((code) => ({ kind, code, image })));
      } catch (error) {
        refused.push({ path, reason: reasonOf(error as Error) });
      }
    }
    return { pictures, refused };
  });
}
