import { type Database, isOutage, keys } from '@restat/db';
import {
  type Arrival,
  markRead,
  playersInCompany,
  storeArrivals,
  withMatches,
} from '@restat/matches';
import {
  decodeSummary,
  isImporting,
  lockStates,
  patchState,
  pendingGame,
  splitBody,
  type States,
  uncachePlayers,
  writeStates,
} from '@restat/players';
import type { PendingEntry, PendingRef } from '@restat/redis-queues';
import { points, sumOf } from '@restat/stats';
import { type Rollup, rollupsOf, type Services } from '@restat/work';
import { lobbyArrival, lobbyIdOf } from './lobby-entry.ts';
import { dropSetAside, rejectedRows, setAside, type SetAsideRow } from './set-aside.ts';

/** Entries taken at a time: more than ten seconds' worth at 20 renewals a second. */
export const FLUSH_BATCH = 250;

/** Entries in memory at a time. Working on them holds up the process, and perhaps a click in it. */
const READ_CHUNK = 8;

export interface Flushed {
  entries: number;
  /** Rows, of players' lists and of lobbies. */
  games: number;
  setAside: SetAsideRow[];
  /** The players whose histories Postgres now has as unfinished. */
  importing: number[];
}

/** What one transaction gathers. */
interface Batch extends Pick<Flushed, 'games' | 'setAside'> {
  /** Of its players who have not been erased since their page was fetched. */
  states: States;
  pendingGames: string[];
  /** The players of whom Postgres will know something that their cached copy does not. */
  outdated: number[];
}

/**
 * Moves one batch of pending entries into Postgres. An entry stays parked in Redis until its commit,
 * and storing it twice changes nothing, so this may be cut short at any point. An entry that hits a
 * bug stays parked too: the others are stored, and then its error is thrown.
 */
export async function flushBatch(services: Services): Promise<Flushed> {
  const refs = await services.store.pending.take(FLUSH_BATCH, { topUp: true });
  // A player's pages go together, so that their history is packed once.
  refs.sort((a, b) => (a.group < b.group ? -1 : 1));
  const flushed: Flushed = { entries: refs.length, games: 0, setAside: [], importing: [] };
  const bugs: unknown[] = [];

  async function flushOrSplit(some: PendingRef[]): Promise<void> {
    await flushEntries(services, some, flushed).catch(async (error: unknown) => {
      if (isOutage(error)) throw error;
      if (some.length === 1) bugs.push(error);
      else for (const ref of some) await flushOrSplit([ref]);
    });
  }
  const pages = refs.filter(({ group }) => lobbyIdOf(group) === null);
  if (pages.length > 0) await flushOrSplit(pages);
  // Lobbies are slow to store, so they have short transactions that lock no player's state.
  for (const some of chunksOf(refs.filter((ref) => !pages.includes(ref)))) await flushOrSplit(some);
  if (bugs.length > 0) throw bugs[0];
  return flushed;
}

async function flushEntries(
  { store, features }: Services,
  refs: PendingRef[],
  flushed: Flushed,
): Promise<void> {
  const batch = await withMatches(store.db, async (trx) => {
    const states = await lockStates(trx, playerIdsOf(refs));
    const batch: Batch = { states, games: 0, setAside: [], pendingGames: [], outdated: [] };
    for (const some of chunksOf(refs))
      await storeEntries(trx, rollupsOf(features), batch, await store.pending.read(some));
    await writeStates(trx, states);
    return batch;
  });

  if (batch.pendingGames.length > 0) await store.redis.zrem(keys.pendingGames, batch.pendingGames);
  const lobbyIds = refs.flatMap(({ group }) => lobbyIdOf(group) ?? []);
  if (lobbyIds.length > 0) await store.redis.srem(keys.pendingLobbies, lobbyIds);
  await uncachePlayers(store, batch.outdated);
  // If Redis lost an entry before the commit, a fill in between found it in neither store.
  await uncachePlayers(store, playerIdsOf(await store.pending.ack(refs)));

  flushed.games += batch.games;
  flushed.setAside.push(...batch.setAside);
  for (const [id, state] of batch.states) if (isImporting(state)) flushed.importing.push(id);
}

/** Flushes until Postgres has every entry that is pending now. The leader may flush meanwhile. */
export async function flushWaiting(
  services: Services,
  onStep: (left: number) => void = () => {},
): Promise<void> {
  const { store } = services;
  // An entry's age runs from this call at the latest, and Redis rounds it down.
  let { entries } = await store.pending.stats();
  const startedAt = performance.now() + 1;
  while (entries > 0) {
    onStep(entries);
    await flushBatch(services);
    const elapsedMs = performance.now() - startedAt;
    const stats = await store.pending.stats();
    entries = stats.oldestAgeMs < elapsedMs ? 0 : stats.entries;
  }
}

function* chunksOf(refs: PendingRef[]): Generator<PendingRef[]> {
  for (let at = 0; at < refs.length; at += READ_CHUNK) yield refs.slice(at, at + READ_CHUNK);
}

function playerIdsOf(refs: readonly { group: string }[]): number[] {
  return refs.flatMap(({ group }) => (lobbyIdOf(group) === null ? Number(group) : []));
}

async function storeEntries(
  trx: Database,
  rollups: readonly Rollup[],
  batch: Batch,
  entries: readonly PendingEntry<Buffer>[],
): Promise<void> {
  const opened = entries.map((entry) =>
    lobbyIdOf(entry.group) === null ? openPage(batch, entry) : openLobby(entry),
  );
  const arrivals = opened.flatMap(({ arrivals }) => arrivals);
  const { changes, rejected } = await storeArrivals(trx, rollups, arrivals);
  for (const { playerId, gameId } of rejected.map(({ arrival }) => arrival)) {
    if (playerId === undefined) continue;
    patchState(batch.states, playerId, { skipped: points([gameId]) });
    batch.outdated.push(playerId);
  }
  const faulty = [...opened.flatMap(({ unreadable }) => unreadable), ...rejectedRows(rejected)];
  await markRead(trx, arrivals, changes);
  await dropSetAside(trx, arrivals);
  await setAside(trx, faulty);
  batch.outdated.push(...playersInCompany(changes));
  batch.setAside.push(...faulty);
  batch.games += sumOf(arrivals, ({ rows }) => rows.length);
}

interface Opened {
  arrivals: Arrival[];
  unreadable: SetAsideRow[];
}

function openLobby({ summary, body }: PendingEntry<Buffer>): Opened {
  const { arrival, unreadable } = lobbyArrival(summary, splitBody(body));
  return { arrivals: [arrival], unreadable: unreadable.map((row) => ({ ...row, playerId: null })) };
}

function openPage(batch: Batch, { group, summary, body }: PendingEntry<Buffer>): Opened {
  const playerId = Number(group);
  const { patch, games, unreadable } = decodeSummary(summary);
  batch.pendingGames.push(...games.map(({ gameId }) => pendingGame(gameId, playerId)));
  if (!batch.states.has(playerId)) {
    batch.outdated.push(playerId);
    return { arrivals: [], unreadable: [] };
  }
  patchState(batch.states, playerId, patch);
  const kept = splitBody(body);
  return {
    arrivals: games.map((game, index) => ({
      gameId: game.gameId,
      playerId,
      rows: [{ game, row: kept[index] ?? {} }],
    })),
    unreadable: unreadable.map((row) => ({ ...row, playerId })),
  };
}
