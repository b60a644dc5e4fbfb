import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { sql } from 'kysely';
import type { Manifest } from './format.ts';
import { copyInto, type Session } from './one-transaction.ts';
import { type Backup, openBackup } from './open-backup.ts';

/*
 * A backup cannot know who was erased after it was made, and neither can a new database. A later
 * backup of the same site does.
 */

const NEEDED = ['erasures', 'erased_players', 'players'];

export interface LaterBackup {
  file: string;
  createdAt: string;
}

/** The backups in a folder that were made after this one, newest first. */
export async function listLaterBackups(folder: string, than: Manifest): Promise<LaterBackup[]> {
  const found: LaterBackup[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (!entry.isFile() || !entry.name.endsWith('.backup')) continue;
    const file = join(folder, entry.name);
    const manifest = await withBackup(file, (backup) => backup.manifest).catch(() => null);
    if (manifest && manifest.createdAt > than.createdAt)
      found.push({ file, createdAt: manifest.createdAt });
  }
  return found.sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

/**
 * Adds a later backup's erasures to those of `noteErasures`. Resolves to false if it is another
 * site's or is damaged, which may be just why an older one is being restored.
 */
export async function noteLaterErasures(session: Session, file: string): Promise<boolean> {
  const { db } = session;
  await sql`savepoint later`.execute(db);
  try {
    await withBackup(file, (backup) => loadNeeded(session, backup));
    if (await sharesPlayers(session, 'later_players', 'later_erased_players')) {
      await sql`
        insert into noted_erasures select (json_populate_record(null::erasures, to_json(one))).*
          from later_erasures as one;
        insert into noted_erased select id::bigint from later_erased_players;
        insert into noted_players select id::bigint from later_players;
        delete from noted_players where id in (select id from noted_erased)
      `.execute(db);
      return true;
    }
  } catch {
    // A fault of Postgres itself fails the next statement too.
  }
  await sql`rollback to savepoint later`.execute(db);
  return false;
}

/** Player ids are made from the clock, so only one site's tables have any in common. */
export async function sharesPlayers({ db }: Session, ...tables: string[]): Promise<boolean> {
  const theirs = tables.map((name) => sql`select id::bigint from ${sql.id(name)}`);
  const { rows } = await sql`
    select from players where id in (${sql.join(theirs, sql` union all `)}) limit 1
  `.execute(db);
  return rows.length > 0;
}

async function loadNeeded(session: Session, backup: Backup): Promise<void> {
  const { tables } = backup.manifest;
  const last = tables.findLastIndex(({ name }) => NEEDED.includes(name));
  for (const { name, columns, rows } of tables.slice(0, last + 1)) {
    if (!NEEDED.includes(name)) {
      await finished(Readable.from(backup.take(rows)).resume());
      continue;
    }
    const asText = sql.join(columns.map((column) => sql`${sql.id(column)} text`));
    await sql`create temporary table ${sql.id(`later_${name}`)} (${asText}) on commit drop`.execute(
      session.db,
    );
    await copyInto(session, `later_${name}`, columns, backup.take(rows));
  }
}

async function withBackup<T>(file: string, use: (backup: Backup) => T): Promise<Awaited<T>> {
  const input = createReadStream(file);
  try {
    return await use(await openBackup(input));
  } finally {
    input.destroy();
  }
}
