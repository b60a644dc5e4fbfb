import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FORMAT } from './format.ts';
import { openBackup } from './open-backup.ts';

const manifest = { format: FORMAT, createdAt: '2026-01-01T00:00:00.000Z', migration: '0001' };
const HEAD = `${JSON.stringify({ ...manifest, source: null, strangersBefore: null, tables: [] })}\n`;

it("gives each table's rows, wherever the pieces of the file end", async () => {
  const tables = fc.array(fc.array(fc.oneof(fc.nat(3), fc.nat(200_000)), { maxLength: 4 }), {
    maxLength: 4,
  });
  const property = fc.asyncProperty(tables, async (lengths) => {
    const texts = lengths.map((rows) => rows.map((length) => `${'달'.repeat(length)}\n`).join(''));
    const backup = await openBackup(Readable.from([gzipSync(HEAD + texts.join(''))]));
    for (const [index, rows] of lengths.entries())
      expect(String(await buffer(backup.take(rows.length))) === texts[index]).toBe(true);
    await backup.finish();
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

it.for(['', HEAD])('refuses a line that never ends', async (head) => {
  function* endless() {
    yield head;
    for (const piece = Buffer.alloc(1e6, 'x'); ;) yield piece;
  }
  const input = Readable.from(endless());
  const opening = openBackup(input.pipe(createGzip({ level: 1 })));
  await expect(opening.then((backup) => buffer(backup.take(1)))).rejects.toThrow('over 64 MB long');
  input.destroy();
});

it.for([`{"format":"${FORMAT}",oops`, JSON.stringify(manifest)])('refuses %s', async (line) => {
  await expect(openBackup(Readable.from([gzipSync(`${line}\n`)]))).rejects.toThrow('not a backup');
});
