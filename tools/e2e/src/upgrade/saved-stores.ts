import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { createDatabase, startRedis } from '@restat/testing';
import { Redis } from 'ioredis';
import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import type { Stack, StackOptions } from '../stack.ts';

/** What release.ts saved of a released build's stores. */
export interface Saved {
  sql: string;
  keys: Record<string, { ttlMs: number; dump: string }>;
  playerGames: { raw: unknown }[];
  replies: Record<string, object>;
}

export function readSaved(file: string): Saved {
  const text = String(gunzipSync(readFileSync(new URL(file, import.meta.url))));
  // These fields change as time passes, or as the saved matches are tallied.
  const timeless = (key: string, value: unknown): unknown =>
    ['seasonOver', 'live', 'comparison'].includes(key) ? undefined : value;
  return JSON.parse(text, timeless) as Saved;
}

/** New stores with that content, for the length of a test. */
export async function restoreStores(saved: Saved): Promise<StackOptions> {
  const [database, redisServer] = await Promise.all([createDatabase(), startRedis()]);
  onTestFinished(async () => void (await Promise.all([database.drop(), redisServer.stop()])));
  await query(database.url, saved.sql);
  const redis = new Redis(redisServer.url);
  for (const [key, { ttlMs, dump }] of Object.entries(saved.keys))
    await redis.restore(key, ttlMs, Buffer.from(dump, 'base64'));
  redis.disconnect();
  return { databaseUrl: database.url, redis: redisServer };
}

/** A reply may have gained fields, but has all that it had. */
export async function expectSameReplies({ site }: Stack, replies: Saved['replies']): Promise<void> {
  for (const [path, body] of Object.entries(replies))
    expect({ path, body: (await site.get(path)).body }).toMatchObject({ path, body });
}

export async function expectSameGames({ env }: Stack, { playerGames }: Saved): Promise<void> {
  const rows = await query<{ row: { raw: unknown } }>(
    env.DATABASE_URL!,
    'select to_jsonb(games) as row from player_games as games order by player_id, game_id',
  );
  expect(rows.map(({ row }) => row)).toMatchObject(playerGames);
  expect(rows.map(({ row }) => row.raw)).toEqual(playerGames.map(({ raw }) => raw));
}

async function query<Row extends object>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}
