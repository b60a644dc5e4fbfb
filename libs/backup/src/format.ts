import { FatalError } from '@restat/runtime';
import { z } from 'zod';

/*
 * A backup is gzipped text: a Manifest on the first line, then each table's rows in the text format
 * of Postgres's COPY, one to a line. It needs no pg_dump, and suits any version of Postgres.
 */

export const FORMAT = 'restat-backup-1';
const NEWLINE = 0x0a;

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  createdAt: z.iso.datetime(),
  /** Null for a database that no role has used. */
  source: z.enum(['demo', 'real']).nullable(),
  /** The last one that had run. */
  migration: z.string(),
  /** Set if strangers' matches were left out. All of those started before it. */
  strangersBefore: z.iso.datetime().nullable(),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int() })),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(line: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(line));
  } catch {
    throw new FatalError('That is not a backup that this version of `restat backup` makes.');
  }
}

/** How many rows end in these bytes, up to `most`, and where the last of them ends. */
export function findRows(bytes: Buffer, most = Infinity): { rows: number; end: number } {
  let [rows, end] = [0, 0];
  for (let at; rows < most && (at = bytes.indexOf(NEWLINE, end)) >= 0; rows++) end = at + 1;
  return { rows, end };
}

export function describeRows(doing: string, done: number, { tables }: Manifest): string {
  const total = tables.reduce((sum, { rows }) => sum + rows, 0);
  return `${doing}: ${done.toLocaleString('en')} of ${total.toLocaleString('en')} rows`;
}
