import { connectDatabase, migrateEmpty } from '@restat/db';
import { createDatabase } from '@restat/testing';
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { packRows, unpackRows } from './archive.ts';

const value = fc.oneof(fc.constantFrom(0, 7, null, '', [], {}), fc.jsonValue({ maxDepth: 2 }));
const key = fc.constantFrom('a', 'b', 'c', '0', '1', '__proto__', 'length', '키');
const lobby = fc
  .array(fc.array(fc.tuple(key, value), { minLength: 1 }), { minLength: 1, maxLength: 5 })
  .map((rows) => JSON.parse(JSON.stringify(rows.map(Object.fromEntries))));

it('gives back every row as it was, in Node and in SQL, whatever keys each has', async () => {
  const database = await createDatabase();
  const db = connectDatabase(database.url, { onError() {}, silenceMs: 0 });
  onTestFinished(() => db.destroy().then(database.drop));
  await migrateEmpty(db);
  const sorted = (row) => Object.entries(row).sort(([a], [b]) => (a < b ? -1 : 1));

  await fc.assert(
    fc.asyncProperty(lobby, async (rows) => {
      const archive = packRows(rows);
      expect(unpackRows(archive, rows.length).map(sorted)).toEqual(rows.map(sorted));
      const read = await sql`
        select archived_row(${archive.keys}, ${archive.columns}, seat) as row
        from generate_series(0, ${rows.length - 1}::integer) as seat
      `.execute(db);
      expect(read.rows.map(({ row }) => sorted(row))).toEqual(rows.map(sorted));
    }),
    { seed: 1, numRuns: 200 },
  );
});
