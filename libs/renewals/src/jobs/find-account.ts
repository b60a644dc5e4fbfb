import { CACHE_PREFIX, readDocument } from '@restat/db';
import type { Account } from '@restat/eternal-return';
import { recordedPlayersAfter } from '@restat/players';
import { MINUTE_MS } from '@restat/stats';
import { shareMs, type Work } from '@restat/work';

/** One of them may have been renamed. */
const WITNESSES = 2;

/** Holds the time until which no name is asked for, and outlasts it. */
const MAINTENANCE_KEY = `${CACHE_PREFIX}maintenance`;
const MAINTENANCE_KEPT_MS = 10 * MINUTE_MS;

/**
 * Looks up each spelling until one is found. During the game's maintenance every name is "not found",
 * so a miss only counts if a name that should exist is found after it.
 */
export async function findAccount(
  work: Work,
  spellings: string[],
): Promise<Account | 'player_not_found' | 'game_maintenance'> {
  const { redis } = work.store;
  const pausedUntil = await redis.get(MAINTENANCE_KEY);
  if (Date.now() < Number(pausedUntil)) return 'game_maintenance';

  for (const nickname of new Set(spellings)) {
    const account = await work.api.lookUp(nickname);
    if (account) return account;
  }
  if (await witnessesFail(work, spellings)) {
    const pauseMs = Math.min(30_000, shareMs(work.config, 'maintenance'));
    await redis.set(MAINTENANCE_KEY, Date.now() + pauseMs, 'PX', MAINTENANCE_KEPT_MS);
    return 'game_maintenance';
  }
  if (pausedUntil === null) return 'player_not_found';
  // The maintenance may have ended between the miss and the lookup of a name that should exist.
  await redis.del(MAINTENANCE_KEY);
  return findAccount(work, spellings);
}

/** Asks for the top of the ladder or, before there is one, for stored players. */
async function witnessesFail({ store, api }: Work, missed: string[]): Promise<boolean> {
  const ladder =
    (await readDocument(store.db, 'leaderboard'))?.players.slice(0, WITNESSES + 1) ?? [];
  const stored = await recordedPlayersAfter(store.db, 0, 100);
  const recentlySeen = stored.filter(
    ({ state }) => (state.renewal?.at ?? 0) >= (state.missedAt ?? 0),
  );
  const names = new Set([...ladder, ...recentlySeen].map(({ nickname }) => nickname));
  for (const nickname of missed) names.delete(nickname);
  for (const nickname of [...names].slice(0, WITNESSES)) {
    if (await api.lookUp(nickname)) return false;
  }
  return names.size > 0;
}
