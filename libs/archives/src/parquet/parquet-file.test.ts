import { open } from 'node:fs/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { duckdb, newFolder, rowsIn } from '../duckdb.fixture.ts';
import { ParquetFile } from './parquet-file.ts';
import { RowGroup } from './row-group.ts';

/** Adds the rows one batch at a time, and writes them as one file. */
async function write(folder, batches) {
  const group = new RowGroup();
  for (const rows of batches) {
    const keys = new Set(rows.flatMap(Object.keys));
    const columns = new Map([...keys].map((key) => [key, rows.map((row) => row[key])]));
    group.add({ count: rows.length, columns });
  }
  const table = group.take();
  const output = await open(`${folder}/rows.parquet`, 'w');
  const file = new ParquetFile(output, table.schema);
  await file.write(table);
  await file.finish({}).finally(() => output.close());
}

it('gives DuckDB back any rows of the shapes that the game sends', async () => {
  const folder = await newFolder();
  const code = fc.oneof(fc.nat(3), fc.integer());
  const mapOf = (value) =>
    fc.dictionary(fc.constantFrom('0', '7', 'Kill'), value, { noNullPrototype: true });
  const row = fc.record(
    {
      code,
      ratio: fc.oneof(fc.nat(9), fc.constantFrom(0.25, -1.5, 2 ** 40)),
      text: fc.oneof(fc.constant('Asia'), fc.string({ unit: 'grapheme' })),
      flag: fc.boolean(),
      list: fc.array(code),
      map: mapOf(code),
      lists: mapOf(fc.array(code)),
    },
    { requiredKeys: [], noNullPrototype: true },
  );
  const batches = fc.array(fc.array(row, { minLength: 1, size: 'medium' }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(batches, async (rows) => {
    await write(folder, rows);
    expect(await rowsIn(folder)).toEqual(rows.flat());
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

it('types a column by most of its values, and keeps the odd ones apart', async () => {
  const folder = await newFolder();
  const usual = { kills: 1, gear: { 0: [5] } };
  const odd = { kills: 'many', gear: { 0: 'odd' } };
  await write(folder, [[{ gear: {}, never: [] }], [odd, usual, usual]]);
  const described = await duckdb(`describe from '${folder}/rows.parquet'`);
  expect(described.map((one) => `${one.column_name} ${one.column_type}`)).toEqual([
    'gear MAP(VARCHAR, INTEGER[])',
    'kills INTEGER',
    'never INTEGER[]',
    'odd_values VARCHAR',
  ]);
  const [, first, second] = await rowsIn(folder);
  expect([JSON.parse(first.odd_values), second]).toEqual([odd, usual]);
});
