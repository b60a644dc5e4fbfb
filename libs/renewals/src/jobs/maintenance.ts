import { CACHE_PREFIX, readDocument, recordedPlayersAfter } from '@restat/store';
import type { Work } from './work.ts';

/** One of them may have been renamed. */
const WITNESSES = 2;

/** The verdict is kept for this many of the budget's slots, which bounds what typing mistakes cost. */
const VERDICT_SLOTS = 10;
const VERDICT_KEY = `${CACHE_PREFIX}lookups`;

/**
 * During the game's maintenance every lookup says "not found". After a miss on `missed`, this asks
 * for names that should exist: the top of the ladder or, before there is one, stored players.
 */
export async function inMaintenance(work: Work, missed: string): Promise<boolean> {
  const { redis } = work.store;
  const remembered = await redis.get(VERDICT_KEY);
  if (remembered) return remembered === 'down';
  const down = await witnessesFail(work, missed);
  const keptMs = Math.ceil(Math.min(30_000, (1000 * VERDICT_SLOTS) / work.config.ER_API_RPS));
  await redis.set(VERDICT_KEY, down ? 'down' : 'up', 'PX', keptMs);
  return down;
}

async function witnessesFail({ store, api }: Work, missed: string): Promise<boolean> {
  const ladder =
    (await readDocument(store.db, 'leaderboard'))?.players.slice(0, WITNESSES + 1) ?? [];
  const stored = await recordedPlayersAfter(store.db, 0, 100);
  const recentlySeen = stored.filter(
    ({ state }) => (state.renewal?.at ?? 0) >= (state.missedAt ?? 0),
  );
  const names = new Set([...ladder, ...recentlySeen].map(({ nickname }) => nickname));
  names.delete(missed);
  for (const nickname of [...names].slice(0, WITNESSES)) {
    if (await api.lookUp(nickname)) return false;
  }
  return names.size > 0;
}
