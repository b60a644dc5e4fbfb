import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import {
  dropSchema,
  migrateDatabase,
  openBackup,
  restoreBackup,
  tablesOf,
  writeBackup,
} from '@restat/backup';
import { connectDatabase, migrateEmpty, MIGRATIONS } from '@restat/db';
import { loadConfig } from '@restat/runtime';
import { createDatabase, startRedis } from '@restat/testing';
import { Redis } from 'ioredis';
import { sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { FEATURES } from './features.ts';

async function newDatabase(migrate = migrateEmpty) {
  const { url, drop } = await createDatabase();
  const db = connectDatabase(url, { onError() {}, silenceMs: 0 });
  onTestFinished(() => db.destroy().then(drop));
  await migrate(db);
  const values = async (text) => (await sql.raw(text).execute(db)).rows.flatMap(Object.values);
  return { url, db, values };
}

it('knows every table, in an order in which they can be filled', async () => {
  const { db, values } = await newDatabase();
  const TABLES = tablesOf(FEATURES);
  const tables = await values(
    `select tablename from pg_tables where schemaname = 'public' and tablename !~ '^kysely'`,
  );
  expect(TABLES.toSorted(), 'The features must list what the migrations make').toEqual(
    tables.sort(),
  );
  const references = await values(
    `select array[conrelid::regclass::text, confrelid::regclass::text] from pg_constraint where contype = 'f'`,
  );
  expect(references.filter(([from, to]) => TABLES.indexOf(from) < TABLES.indexOf(to))).toEqual([]);

  await dropSchema(db, FEATURES);
  expect(await migrateDatabase(db, FEATURES)).toEqual(Object.keys(MIGRATIONS));
});

it("migrates an older version's backup, keeps any text, and leaves others' tables alone", async () => {
  const name = 'a\\.\n\\.\r\n\t\u2028 달빛 😀 \\N';
  const old = await newDatabase((db) => migrateEmpty(db, '0005-census'));
  const group = sql`insert into groups (slug, name, language, time_zone, posts)
    values (gen_random_uuid(), ${name}, 'en', 'UTC', '{}')`;
  await group.execute(old.db);
  const config = (url) => loadConfig({ DATABASE_URL: url });
  const file = new PassThrough();
  const written = writeBackup({ databaseUrl: old.url, features: FEATURES }, file);
  const [bytes] = await Promise.all([buffer(file), written]);

  const { url, db, values } = await newDatabase();
  await values(`create table own as select 'kept' as note`);
  const server = await startRedis();
  const redis = new Redis(server.url);
  onTestFinished(() => redis.quit().then(() => server.stop()));
  const backup = await openBackup(Readable.from([bytes]));
  await restoreBackup({ config: config(url), redis, features: FEATURES }, backup, {});

  await group.execute(db);
  expect(await values('select name from groups')).toEqual([name, name]);
  expect(await values('table own')).toEqual(['kept']);
  expect(await migrateDatabase(db, FEATURES)).toEqual([]);
  expect(await values(`select to_regclass('format1_games')`)).toEqual([null]);
});
