import type { Redis } from 'ioredis';
import { sql } from 'kysely';
import { dropSchema, nameList } from './contents.ts';
import { describeRows } from './format.ts';
import { noteErasures } from './keep-erased.ts';
import { type LaterBackup, noteLaterErasures, sharesPlayers } from './later-erasures.ts';
import { copyInto, inOneTransaction, type Session } from './one-transaction.ts';
import type { Backup } from './open-backup.ts';
import {
  clearCache,
  createStore,
  type Database,
  guardRedis,
  migrateEmpty,
  MIGRATIONS,
  QUEUE_PREFIX,
  refuseOtherSource,
  removeKeys,
} from '@restat/db';
import { finishScrubbing } from '@restat/erasure';
import { freezeRollups } from '@restat/figures';
import { type Config, FatalError, listProcesses, silentRole, type Source } from '@restat/runtime';
import { createServices, type Feature } from '@restat/work';
import { migrateDatabase } from './migrate-database.ts';

export interface RestoreOptions {
  overwrite?: boolean;
  /** Newest first. The first that can be read gives its erasures. */
  laterBackups?: LaterBackup[];
  onProgress?: (line: string) => void;
}

export interface Restored {
  /** How many of the backup's players were left out, having been erased since. */
  erased: number;
  /** The later backup whose erasures were repeated. */
  later?: LaterBackup;
  /** Whether the database was this site's before, and so knew of its erasures. */
  knewSite: boolean;
}

/** Throws unless this version, on this source, can restore it. */
export function checkBackup({ manifest }: Backup, source: Source): void {
  if (!Object.hasOwn(MIGRATIONS, manifest.migration))
    throw new FatalError('That backup was made by a newer version of Restat. Upgrade first.');
  if (manifest.source && manifest.source !== source) {
    const fix = source === 'demo' ? 'Set' : 'Unset';
    throw new FatalError(
      `That backup holds ${manifest.source} data, and demo and real data never mix. ${fix} ER_API_KEY to restore it.`,
    );
  }
}

/** Puts a backup in the place of everything that is stored, or else changes nothing. */
export async function restoreBackup(
  { config, redis, features }: { config: Config; redis: Redis; features: readonly Feature[] },
  backup: Backup,
  { overwrite = false, laterBackups = [], onProgress = () => {} }: RestoreOptions,
): Promise<Restored> {
  const { migration, strangersBefore, tables } = backup.manifest;
  const { source } = config;
  checkBackup(backup, source);
  await guardRedis(redis, source);
  await refuseRunningRoles(redis);

  return inOneTransaction(config.DATABASE_URL ?? '', async (session) => {
    const { db } = session;
    await migrateDatabase(db, features, onProgress);
    const held = await db.selectFrom('source').select('source').executeTakeFirst();
    refuseOtherSource('Postgres', 'DATABASE_URL', held?.source, source);
    if (!overwrite) await refuseData(db);
    const eraseAgain = await noteErasures(db);

    // An older backup fits only the tables of its own time, and is migrated from there.
    if (migration !== Object.keys(MIGRATIONS).at(-1)) {
      await dropSchema(db, features);
      await migrateEmpty(db, migration);
    }
    const all = nameList(tables.map(({ name }) => name));
    await sql`truncate ${all}`.execute(db);
    await load(session, backup, onProgress);
    await sql`analyze ${all}`.execute(db);
    await migrateDatabase(db, features, onProgress);

    if (strangersBefore) await freezeRollups(db, new Date(strangersBefore));
    const knewSite = await sharesPlayers(session, 'noted_players', 'noted_erased');
    let later: LaterBackup | undefined;
    for (const one of laterBackups)
      if (!later && (await noteLaterErasures(session, one.file))) later = one;
    const erased = await eraseAgain();
    await finishScrubbing(createServices(silentRole(config), createStore(redis, db), features));

    // Before the commit, so that no crash leaves the restored data under the old cache or jobs.
    await refuseRunningRoles(redis);
    await clearCache({ redis });
    await removeKeys(redis, QUEUE_PREFIX);
    return { erased, later, knewSite };
  });
}

async function refuseRunningRoles(redis: Redis): Promise<void> {
  const roles = new Set((await listProcesses(redis)).map(({ role }) => role));
  if (roles.size === 0) return;
  throw new FatalError(
    `Restat is running (${[...roles].join(', ')}). Stop it first: Ctrl-C for restat up, or docker compose stop api worker scheduler.`,
  );
}

async function refuseData(db: Database): Promise<void> {
  const { rows } = await sql<Record<string, number>>`
    select (select count(*) from players) as players, (select count(*) from matches) as matches,
      (select count(*) from groups) as groups, (select count(*) from pictures) as pictures
  `.execute(db);
  const held = Object.entries(rows[0]!).filter(([, count]) => count > 0);
  if (held.length === 0) return;
  const counts = held.map(([name, count]) => `${name}: ${count.toLocaleString('en')}`);
  throw new FatalError(
    `The database is not empty (${counts.join(', ')}). Give --overwrite to replace all of it with the backup.`,
  );
}

async function load(
  session: Session,
  backup: Backup,
  onProgress: (line: string) => void,
): Promise<void> {
  let done = 0;
  const onRows = (rows: number): void =>
    onProgress(describeRows('Restoring', (done += rows), backup.manifest));
  for (const { name, columns, rows } of backup.manifest.tables) {
    await copyInto(session, name, columns, backup.take(rows, onRows));
    await advanceSequences(session.db, name, columns);
  }
  await backup.finish();
}

/** Never back: a rollback does not undo this. */
async function advanceSequences(db: Database, table: string, columns: string[]): Promise<void> {
  const { rows } = await sql<{ name: string; sequence: string }>`
    select name, sequence
    from unnest(${columns}::text[]) as name, pg_get_serial_sequence(${table}, name) as sequence
    where sequence is not null
  `.execute(db);
  for (const { name, sequence } of rows) {
    await sql`
      select setval(${sequence}, greatest(max(${sql.id(name)}), nextval(${sequence}))) from ${sql.id(table)}
    `.execute(db);
  }
}
