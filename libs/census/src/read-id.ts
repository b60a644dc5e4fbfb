import { CACHE_PREFIX, readDocument } from '@restat/db';
import { readStartedAt } from '@restat/eternal-return';
import { frozenBefore } from '@restat/figures';
import { wasRead } from '@restat/matches';
import { exec } from '@restat/redis-queues';
import { type LobbyEntry, pendingLobbyIds, readLobby, saveLobby } from '@restat/renewals';
import { DAY_MS, GAME_SETTLES_MS, MINUTE_MS, RETENTION_MS } from '@restat/stats';
import { failed, type Outcome, type Work } from '@restat/work';
import { sql } from 'kysely';
import { censusIsOn } from './pace.ts';
import { storeLobby } from './store-lobby.ts';
import type { Mark } from './survey.ts';

/** Counts the ids in a row that had no game. They are read in scattered order, so many are suspect. */
const MISSES_KEY = `${CACHE_PREFIX}census:misses`;
const TRUSTED_MISSES = 7;

/** Reads one game id. One that this leaves unread is handed out again by the planner. */
export async function readId(work: Work, gameId: number): Promise<Outcome | void> {
  const { store, config } = work;
  if (!censusIsOn(config)) return;
  const stored = await storedAs(work, gameId);
  if (stored === 'game') return;
  const { entry, mark } = await fetchLobby(work, gameId);
  if (!entry.lobby) {
    if (stored === 'empty') return;
    if (await deniesEveryGame(work)) return failed('game_maintenance');
    return saveLobby(store, { ...entry, census: 'nameless' });
  }
  await store.redis.del(MISSES_KEY);
  // Not a late game, then, but one that CENSUS_MAX_GB has deleted.
  if (stored === 'empty' && (mark?.at ?? 0) < (await frozenBefore(store.db))) return;
  const fault = faultOf(entry);
  if (fault) return failed('game_unavailable', fault);
  await storeLobby(work, entry);
}

/** What the census has for an id. Pending first: the other order would miss what the flush moves in between. */
export async function storedAs(
  { store }: Work,
  gameId: number,
): Promise<'game' | 'empty' | 'unread'> {
  if ((await pendingLobbyIds(store, [gameId])).length > 0) return 'game';
  const { rows } = await sql<{ read: boolean; fetched: boolean }>`
    select ${wasRead(sql`${gameId}::bigint`)} as read,
      exists (select from matches where game_id = ${gameId} and fetched_at is not null) as fetched
  `.execute(store.db);
  return !rows[0]?.read ? 'unread' : rows[0].fetched ? 'game' : 'empty';
}

/**
 * Why a lobby cannot be counted yet. One with a row that cannot be read stays unread as a whole, so
 * that the coverage shows it, and a version that can read the row finds it again.
 */
export function faultOf({ lobby, unreadable: [unreadable] }: LobbyEntry): string | null {
  if (unreadable) return `a row cannot be read: ${unreadable.reason}`;
  return lobby?.final ? null : 'it is not over';
}

/** A start time that no game of the game's API can have makes no mark, since it would mislead the scout. */
export function isCredible({ at }: Mark): boolean {
  return at < Date.now() + MINUTE_MS && at > Date.now() - RETENTION_MS - DAY_MS;
}

export async function fetchLobby(
  { api }: Work,
  id: number,
): Promise<{ entry: LobbyEntry; mark: Mark | null }> {
  const wires = (await api.game(id)) ?? [];
  const marks = wires
    .map((wire): Mark => ({ id, at: Date.parse(readStartedAt(wire) ?? '') }))
    .filter(isCredible);
  const mark = marks.sort((a, b) => a.at - b.at)[marks.length >> 1] ?? null;
  const settled = mark !== null && Date.now() - mark.at > GAME_SETTLES_MS;
  return { entry: readLobby(id, wires, settled), mark };
}

/** Maintenance makes names "not found". Should it do so to games, they must not count as gaps. */
async function deniesEveryGame({ store, api }: Work): Promise<boolean> {
  const [misses] = await exec(store.redis.multi().incrby(MISSES_KEY, 1).expire(MISSES_KEY, 86_400));
  if (Number(misses) <= TRUSTED_MISSES) return false;
  const survey = await readDocument(store.db, 'census');
  if (survey && (await api.game(survey.frontier.id))?.length) {
    await store.redis.del(MISSES_KEY);
    return false;
  }
  return true;
}
