import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Database } from '@restat/db';
import type { Source } from '@restat/runtime';
import { GAME_SETTLES_MS } from '@restat/stats';
import type { Feature } from '@restat/work';
import { type RawBuilder, sql } from 'kysely';
import { to as copyTo } from 'pg-copy-streams';
import { nameList, storedTables } from './contents.ts';
import { describeRows, findRows, FORMAT, type Manifest } from './format.ts';
import { inOneTransaction, type Session } from './one-transaction.ts';

export interface BackupOptions {
  withoutStrangers?: boolean;
  onProgress?: (line: string) => void;
}

export interface BackupSource {
  databaseUrl: string;
  features: readonly Feature[];
  /** Finishes every erasure that is under way, since a backup must hold nothing of an erased person. */
  scrub(): Promise<void>;
}

/** Writes the database as it is at one moment, while the site goes on. */
export async function writeBackup(
  { databaseUrl, features, scrub }: BackupSource,
  output: Writable,
  { withoutStrangers = false, onProgress = () => {} }: BackupOptions = {},
): Promise<Manifest> {
  for (;;) {
    const written = await inOneTransaction(databaseUrl, async (session) => {
      await session.client.query('set transaction isolation level repeatable read, read only');
      const manifest = await describe(session.db, features, withoutStrangers);
      if (manifest.tables.some(({ name, rows }) => name === 'unscrubbed_people' && rows > 0))
        return null;
      const gzip = createGzip({ level: 3, chunkSize: 256 * 1024 });
      await pipeline(contents(session, manifest, onProgress), gzip, output);
      return manifest;
    });
    if (written) return written;
    onProgress("Scrubbing erased people's matches");
    await scrub();
  }
}

/**
 * The matches that only the census has asked for and that no stored player was in. Their figures
 * stay, as they do past CENSUS_MAX_GB, so one that has yet to add to them is not among these.
 */
function strangersMatches(before: string): RawBuilder<unknown> {
  return sql`(
    select game_id from matches where census is not null
      and not exists (select from player_seats where game_id = matches.game_id)
      and not exists (select from untallied_matches where game_id = matches.game_id)
      and not exists (
        select from participants where game_id = matches.game_id and started_at >= ${sql.lit(before)}
      )
  ) as strangers`;
}

function keptRows(table: string, strangersBefore: string | null): RawBuilder<unknown> {
  if (!strangersBefore || (table !== 'matches' && table !== 'participants')) return sql.id(table);
  return sql`${sql.id(table)} as kept where not exists (
    select from ${strangersMatches(strangersBefore)} where game_id = kept.game_id
  )`;
}

/** Just after the last of them began. The last hour's rollups must stay open. */
async function endOfStrangers(db: Database): Promise<string | null> {
  const settled = new Date(Date.now() - GAME_SETTLES_MS).toISOString();
  const { rows } = await sql<{ at: Date | null }>`
    select max(started_at) + interval '1 ms' as at
    from participants join ${strangersMatches(settled)} using (game_id)
  `.execute(db);
  return rows[0]?.at?.toISOString() ?? null;
}

async function describe(
  db: Database,
  features: readonly Feature[],
  withoutStrangers: boolean,
): Promise<Manifest> {
  const createdAt = new Date().toISOString();
  const { rows: about } = await sql<{ source: Source | null; migration: string }>`
    select (select source from source), max(name) as migration from kysely_migration
  `.execute(db);
  const strangersBefore = withoutStrangers ? await endOfStrangers(db) : null;
  const tables: Manifest['tables'] = [];
  for (const table of await storedTables(db, features)) {
    const { rows } = await sql<{ rows: number }>`
      select count(*) as rows from ${keptRows(table.name, strangersBefore)}
    `.execute(db);
    tables.push({ ...table, ...rows[0]! });
  }
  return { format: FORMAT, createdAt, ...about[0]!, strangersBefore, tables };
}

async function* contents(
  { db, client }: Session,
  manifest: Manifest,
  onProgress: (line: string) => void,
): AsyncGenerator<string | Buffer> {
  yield `${JSON.stringify(manifest)}\n`;
  let done = 0;
  for (const { name, columns } of manifest.tables) {
    const copy = sql`
      copy (select ${nameList(columns)} from ${keptRows(name, manifest.strangersBefore)}) to stdout`;
    for await (const chunk of client.query(copyTo(copy.compile(db).sql)) as AsyncIterable<Buffer>) {
      done += findRows(chunk).rows;
      onProgress(describeRows('Backing up', done, manifest));
      yield chunk;
    }
  }
}
