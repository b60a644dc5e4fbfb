import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Simulator } from '@restat/simulator';
import { findProgram, startPostgres, startRedis } from '@restat/testing';
import { Redis } from 'ioredis';
import pg from 'pg';
import { type Env, type RoleName, RoleProcess } from '../role-process.ts';
import { playerPath, type SiteClient } from '../site-client.ts';
import { TEST_SETTINGS } from '../stack.ts';

/** A released build, on new stores. */
export interface Release {
  redis: Redis;
  restat(...args: string[]): void;
  start(role: RoleName, env?: Env): Promise<RoleProcess>;
  playerGames(): Promise<unknown[]>;
  /** Saves the stores with these facts about them, for saved-stores.ts, and stops them. */
  save(file: string, facts: object): Promise<void>;
}

export async function startRelease(distFolder: string, sim: Simulator): Promise<Release> {
  const dist = resolve(distFolder);
  const [postgres, redisServer] = await Promise.all([startPostgres(), startRedis()]);
  const env = {
    ...TEST_SETTINGS,
    DATABASE_URL: postgres.url,
    REDIS_URL: redisServer.url,
    ER_API_URL: sim.url,
    RENEW_TIMEOUT_SECONDS: '2',
  };
  const [redis, db] = [new Redis(redisServer.url), new pg.Client(postgres.url)];
  await db.connect();

  function restat(...args: string[]): void {
    execFileSync(process.execPath, [join(dist, 'restat.mjs'), ...args], { env, cwd: dist });
  }

  async function playerGames(): Promise<unknown[]> {
    const { rows } = await db.query<{ row: unknown }>(
      'select to_jsonb(games) as row from player_games as games order by player_id, game_id',
    );
    return rows.map(({ row }) => row);
  }

  async function save(file: string, facts: object): Promise<void> {
    const [sql, keys] = [await dumpPostgres(postgres.url), await dumpRedis(redis)];
    const saved = { sql, keys, playerGames: await playerGames(), ...facts };
    writeFileSync(file, gzipSync(JSON.stringify(saved)));
    redis.disconnect();
    await db.end();
    await Promise.all([sim.close(), postgres.stop(), redisServer.stop()]);
  }

  restat('migrate');
  return {
    redis,
    restat,
    start: (role, extra) => new RoleProcess(role, { ...env, ...extra }, dist).ready(),
    playerGames,
    save,
  };
}

/** What the site answers about these players and games, by path. */
export async function repliesAbout(
  site: SiteClient,
  nicknames: string[],
  gameIds: (number | undefined)[],
): Promise<Record<string, unknown>> {
  const parts = ['', '/games?limit=100', '/summary', '/teammates'];
  const paths = [
    ...nicknames.flatMap((nickname) => parts.map((part) => playerPath(nickname, part))),
    ...gameIds.map((gameId) => `/api/games/${gameId}`),
  ];
  const replies: Record<string, unknown> = {};
  for (const path of paths) replies[path] = (await site.get(path)).body;
  return replies;
}

async function dumpPostgres(url: string): Promise<string> {
  const { path, env } = await findProgram('pg_dump');
  const options = { env, encoding: 'utf8', maxBuffer: Infinity } as const;
  // Lines that begin with a backslash are for psql alone.
  return execFileSync(path, ['--inserts', '--no-owner', url], options).replace(/^\\.*$/gm, '');
}

async function dumpRedis(redis: Redis): Promise<object> {
  // Gzip does better on what has not been compressed yet.
  await redis.config('SET', 'rdbcompression', 'no');
  const keys: Record<string, { ttlMs: number; dump: string }> = {};
  for (const key of await redis.keys('restat:*')) {
    const dump = (await redis.dumpBuffer(key)).toString('base64');
    keys[key] = { ttlMs: Math.max(0, await redis.pttl(key)), dump };
  }
  return keys;
}
