import type { GroupSettings } from '@restat/contracts';
import { connectDatabase, createStore, runMigrations, type Store } from '@restat/db';
import { readGame } from '@restat/eternal-return';
import { claimNickname, gamePatch, loadPlayer, type PlayerState, saveEntry } from '@restat/players';
import { flushBatch } from '@restat/renewals';
import { connectRedis, createLog, loadConfig, redisReady } from '@restat/runtime';
import type { Game } from '@restat/stats';
import { createServices, type Services } from '@restat/work';
import { Registry } from 'prom-client';
import { afterAll, afterEach } from 'vitest';
import type { Webhook } from './discord/webhook.ts';
import { createGroup } from './save-group.ts';
import { findGroup, type StoredGroup } from './group/stored-groups.ts';

interface Row {
  game: Game;
  raw: string;
}

/** Opens the stores for a test file. Each test begins without groups. */
export async function useStores(
  redis: { url: string; stop(): Promise<void> },
  database: { url: string; drop(): Promise<void> },
  env: Record<string, string> = {},
): Promise<Services> {
  const config = loadConfig({ REDIS_URL: redis.url, ...env });
  const options = { onError: (): void => {}, silenceMs: 10_000 };
  const store = createStore(connectRedis(config, options), connectDatabase(database.url, options));
  await Promise.all([runMigrations(store.db), redisReady(store.redis, 10_000)]);
  afterEach(async () => void (await store.db.deleteFrom('groups').execute()));
  afterAll(async () => {
    store.redis.disconnect();
    await store.db.destroy();
    await Promise.all([redis.stop(), database.drop()]);
  });
  const log = createLog('test', { ...config, LOG_LEVEL: 'error' });
  return createServices({ config, log, metrics: new Registry() }, store, []);
}

let lastGameId = 0;

/** The row of a ranked game that has just ended. */
export function rowOf(changes: object = {}): Row {
  const wire = {
    gameId: ++lastGameId,
    startDtm: new Date(Date.now() - 900_000).toISOString(),
    duration: 900,
    matchingMode: 3,
    seasonId: 43,
    characterNum: 1,
    gameRank: 2,
    playerKill: 4,
    playerAssistant: 6,
    damageToPlayer: 900,
    ...changes,
  };
  return { ...(readGame(wire) as Pick<Row, 'game'>), raw: JSON.stringify(wire) };
}

/** Stores what a renewal that found these rows, newest first, would have. */
export async function renew(
  services: Services,
  playerId: number,
  rows: Row[],
  state: PlayerState = {},
): Promise<void> {
  const { store } = services;
  const ids = rows.map(({ game }) => game.gameId);
  const patch: PlayerState = {
    renewal: { at: Date.now(), ids, newGames: ids.length, noRecentGames: false },
    coverage: [[0, lastGameId]],
    ...(rows[0] && gamePatch(rows[0].game)),
    ...state,
  };
  await saveEntry(store, (await loadPlayer(store, playerId))!, 'renewal', { patch, rows });
  await flushBatch(services);
}

/** Gives a nickname to a new player, or to `playerId`. `ownerId` is who loses it. */
export async function claim(
  store: Store,
  nickname: string,
  { userCode = `code of ${nickname}`, playerId = null, ownerId = null } = {},
): Promise<number> {
  const claimed = { nickname, token: nickname, userCode, playerId, ownerId };
  return Number(await claimNickname(store, claimed));
}

/** A group of new players. */
export async function addGroup(
  store: Store,
  nicknames: string[],
  settings: Partial<GroupSettings> & { webhook?: Webhook } = {},
): Promise<StoredGroup & { ids: number[] }> {
  const ids: number[] = [];
  for (const nickname of nicknames) ids.push(await claim(store, nickname));
  const { slug } = await createGroup(store, {
    name: nicknames.join(' ').slice(0, 60),
    nicknames,
    webhook: null,
    posts: ['games'],
    language: 'en',
    timeZone: 'UTC',
    ...settings,
  });
  return { ...(await findGroup(store.db, slug))!, ids };
}
