import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@restat/db';
import { DayFile, heldMatches, prepareFolder } from './day-files.ts';
import { RowGroup } from './parquet/row-group.ts';
import { type Listed, readMatches, rowsOf, type Stored } from './read-matches.ts';

/** Reading a batch holds up the process for about 20 ms. */
const MATCHES_A_BATCH = 25;
/** A larger group makes a smaller file, and takes more memory. */
const ROWS_A_GROUP = 4500;
/** A file's footer grows with each group, and is held in memory until the end. */
const ROWS_A_FILE = 120_000;

/**
 * Adds to a folder those of a day's matches that it lacks. Yields after each batch, with its number
 * of rows. If it is ended early, the files that it had finished stay.
 */
export async function* exportDay(
  db: Database,
  folder: string,
  day: string,
  matches: readonly Listed[],
): AsyncGenerator<number> {
  const { source = 'demo' } = (await db.selectFrom('source').selectAll().executeTakeFirst()) ?? {};
  await prepareFolder(folder, source);
  const held = await heldMatches(folder, day);
  const lacking = matches.filter(
    ({ gameId, whole }) => !held.has(gameId) || (whole && !held.get(gameId)),
  );
  const batchAt = (at: number): Listed[] => lacking.slice(at, at + MATCHES_A_BATCH);

  const group = new RowGroup();
  let file: DayFile | undefined;
  let grouped = 0;
  try {
    // Postgres reads the next batch while this one is encoded.
    let reading = readAhead(db, batchAt(0));
    for (let at = 0; at < lacking.length; at += MATCHES_A_BATCH) {
      const batch = await reading;
      const next = at + MATCHES_A_BATCH;
      const isLast = next >= lacking.length;
      if (!isLast) reading = readAhead(db, batchAt(next));
      for (const match of batch) group.add(rowsOf(match));
      if (group.rows >= ROWS_A_GROUP || (isLast && group.rows > 0)) {
        // A file has one schema, so a new key or a wider type begins another.
        const table = group.take();
        const { schema } = table;
        const { rows: written = 0, schema: former } = file?.parquet ?? {};
        if (!file || written >= ROWS_A_FILE || !isDeepStrictEqual(former, schema)) {
          await file?.finish(day, source);
          file = await DayFile.open(folder, schema);
        }
        await file.parquet.write(table);
        file.matches.push(...lacking.slice(grouped, next));
        grouped = next;
      }
      yield batch.reduce((rows, { seats }) => rows + seats.length, 0);
    }
    await file?.finish(day, source);
  } finally {
    await file?.close();
  }
}

function readAhead(db: Database, batch: Listed[]): Promise<Stored[]> {
  const reading = readMatches(
    db,
    batch.map(({ gameId }) => gameId),
  );
  // It may fail before it is awaited, or after the export has been ended.
  reading.catch(() => {});
  return reading;
}
