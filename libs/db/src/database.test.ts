import { createDatabase, startProxy } from '@restat/testing';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { connectDatabase } from './database.ts';

async function freshUrl() {
  const database = await createDatabase();
  onTestFinished(() => database.drop());
  return database.url;
}

function open(url, silenceMs) {
  const db = connectDatabase(url, { onError() {}, silenceMs });
  onTestFinished(() => db.destroy());
  return db;
}

test('when a whole pool goes silent, only one query waits for it', async () => {
  const url = new URL(await freshUrl());
  const proxy = await startProxy(Number(url.port));
  onTestFinished(() => proxy.close());
  const db = open(Object.assign(url, { port: proxy.port }).href, 3000);
  await Promise.all([1, 2, 3].map(() => sql`select pg_sleep(0.1)`.execute(db)));

  proxy.silence();
  await expect(sql`select 1`.execute(db)).rejects.toThrow('silent');
  await expect(sql`select 1`.execute(db)).resolves.toBeTruthy();
});

test('a client that stops in mid-statement loses its locks', { timeout: 60_000 }, async () => {
  const url = await freshUrl();
  const stalled = new pg.Client({ connectionString: url, application_name: 'restat' });
  await stalled.on('error', () => {}).connect();
  await stalled.query('begin; select pg_advisory_xact_lock(1)');
  // The statement's values never follow.
  stalled.connection.parse({ name: '', text: 'select $1', types: [] }, false);

  const db = open(url, 2000);
  const lock = () => sql`select pg_advisory_xact_lock(1)`.execute(db);
  await expect(lock()).rejects.toThrow('silent');
  await expect.poll(lock, { timeout: 50_000 }).toBeTruthy();
});
