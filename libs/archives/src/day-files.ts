import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { type FileHandle, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, FatalError } from '@restat/runtime';
import { DAY_MS } from '@restat/stats';
import { asyncBufferFromFile, parquetMetadataAsync, type SchemaElement } from 'hyparquet';
import { ParquetFile } from './parquet/parquet-file.ts';
import type { Listed } from './read-matches.ts';

/*
 * A folder has files named like 2026-02-19-57564964.parquet, by day and first game id. Each lists its matches in its footer, so the
 * folder itself is the record of what has been written. No file is ever changed or replaced.
 */

const FILE_NAME = /^\d{4}-\d\d-\d\d-[\d-]+\.parquet$/;
const PARTIAL_NAME = /^\.restat-.*\.partial$/;
const OWN_PARTIAL = `.restat-${process.pid}-`;
const FOOTER_KEY = 'restat';

interface Footer {
  /** Demo or real. */
  source: string;
  matches: [gameId: number, whole: boolean][];
}

/** Makes the folder if need be, and refuses one that holds the other kind of data. */
export async function prepareFolder(folder: string, source: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const names = await readdir(folder);
  const sample = names.find((name) => FILE_NAME.test(name));
  const held = sample ? (await readFooter(join(folder, sample))).source : source;
  if (held !== source)
    throw new FatalError(`${folder} holds ${held} data, and demo and real data never mix.`);
  // What a killed process left behind.
  for (const name of names.filter((one) => PARTIAL_NAME.test(one))) {
    const file = join(folder, name);
    const writtenAt = (await stat(file).catch(() => null))?.mtimeMs ?? 0;
    if (Date.now() - writtenAt > DAY_MS) await rm(file, { force: true });
  }
}

/** For a process that ends while its threads are writing. */
export function removeOwnPartials(folder: string): void {
  try {
    for (const name of readdirSync(folder))
      if (name.startsWith(OWN_PARTIAL)) rmSync(join(folder, name));
  } catch {
    // Then nothing could be written there either.
  }
}

/** The matches of a day that the folder has, and whether it has each whole. */
export async function heldMatches(folder: string, day: string): Promise<Map<number, boolean>> {
  const held = new Map<number, boolean>();
  for (const name of await readdir(folder)) {
    if (!FILE_NAME.test(name) || !name.startsWith(day)) continue;
    for (const [gameId, whole] of (await readFooter(join(folder, name))).matches)
      held.set(gameId, whole || held.get(gameId) === true);
  }
  return held;
}

async function readFooter(file: string): Promise<Footer> {
  try {
    const { key_value_metadata } = await parquetMetadataAsync(await asyncBufferFromFile(file));
    const footer = key_value_metadata?.find(({ key }) => key === FOOTER_KEY)?.value;
    if (!footer) throw new Error('Restat did not write it');
    return JSON.parse(footer) as Footer;
  } catch (error) {
    throw new FatalError(`Cannot read ${file} (${describeError(error)}). Move it elsewhere.`);
  }
}

/** One of a day's files. It is hidden until it is whole. */
export class DayFile {
  readonly matches: Listed[] = [];
  readonly parquet: ParquetFile;

  static async open(folder: string, schema: SchemaElement[]): Promise<DayFile> {
    const partial = join(folder, `${OWN_PARTIAL}${randomUUID()}.partial`);
    return new DayFile(folder, partial, await open(partial, 'wx'), schema);
  }

  private constructor(
    private readonly folder: string,
    private readonly partial: string,
    private readonly output: FileHandle,
    schema: SchemaElement[],
  ) {
    this.parquet = new ParquetFile(output, schema);
  }

  async finish(day: string, source: string): Promise<void> {
    const matches = this.matches.map(({ gameId, whole }) => [gameId, whole]);
    await this.parquet.finish({ [FOOTER_KEY]: JSON.stringify({ source, matches }) });
    let stem = join(this.folder, `${day}-${this.matches[0]?.gameId}`);
    // That match may have been written before it was whole.
    while (existsSync(`${stem}.parquet`)) stem += '-2';
    await rename(this.partial, `${stem}.parquet`);
    // Its matches may be deleted next, so its name must outlast a power cut.
    const folder = await open(this.folder);
    await folder.sync().finally(() => folder.close());
    await this.close();
  }

  /** Deletes it unless it was finished. */
  async close(): Promise<void> {
    await this.output.close();
    await rm(this.partial, { force: true });
  }
}
