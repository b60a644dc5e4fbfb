import { CACHE_TTL_SECONDS, keys, packGames, type Store, unpackGames } from '@restat/db';
import type { Game } from '@restat/stats';
import { decodeSummary } from './entry.ts';
import {
  cachedHistory,
  cachedPlayer,
  fillHash,
  type History,
  type LoadedPlayer,
  type PackedHistory,
} from './games-hash.ts';
import { mergeStates, type Player, type PlayerState } from './player-state.ts';
import { newestRecordedGame, packedHistory, recordedOwnerId, recordedPlayer } from './recorded.ts';

/*
 * A player is what Postgres has plus their pending entries. Entries are always read first: the
 * other order would miss one that the flush moves in between.
 */

export async function readPending(
  { pending }: Store,
  playerId: number,
): Promise<{ patch: PlayerState; games: Game[] }> {
  const summaries = (await pending.summaries(String(playerId))).map(decodeSummary);
  return {
    patch: summaries.map(({ patch }) => patch).reduce(mergeStates, {}),
    games: summaries.flatMap(({ games }) => games),
  };
}

function patched<P extends Player>(player: P, patch: PlayerState): P {
  return { ...player, state: mergeStates(player.state, patch) };
}

const fills = new WeakMap<Store, Map<number, Promise<unknown>>>();

/**
 * One fill of a player at a time in this process. A caller who finds one running waits and then
 * looks at the cache again, because that fill may have begun before a renewal that they have seen.
 */
async function cachedOrFilled<T>(
  store: Store,
  id: number,
  cached: () => Promise<T | null>,
  fromFill: (history: PackedHistory<LoadedPlayer>) => T,
): Promise<T | null> {
  const running = fills.get(store) ?? new Map<number, Promise<unknown>>();
  fills.set(store, running);
  let found = await cached();
  if (!found && running.has(id)) {
    await running.get(id);
    found = await cached();
  }
  if (found) return found;
  const fill = fillHash(store.redis, id, async () => {
    const pending = await readPending(store, id);
    const recorded = await packedHistory(store.db, id);
    return (
      recorded && {
        player: patched(recorded.player, pending.patch),
        packed: [packGames(pending.games), recorded.packed].filter(Boolean).join(),
      }
    );
  });
  running.set(id, fill);
  try {
    const history = await fill;
    return history && fromFill(history);
  } finally {
    running.delete(id);
  }
}

export function loadHistory(store: Store, id: number): Promise<History | null> {
  return cachedOrFilled(
    store,
    id,
    () => cachedHistory(store.redis, id),
    ({ player, packed }) => ({ player, games: unpackGames(packed) }),
  );
}

/** For a player whom someone is about to look at: a miss fills the cache. */
export function loadPlayer(store: Store, id: number): Promise<LoadedPlayer | null> {
  return cachedOrFilled(
    store,
    id,
    () => cachedPlayer(store.redis, id),
    ({ player }) => player,
  );
}

/** For background work, which must neither read whole histories nor push others out of the cache. */
export async function peekPlayer(store: Store, id: number): Promise<LoadedPlayer | null> {
  const cached = await cachedPlayer(store.redis, id);
  if (cached) return cached;
  const { patch } = await readPending(store, id);
  const player = await recordedPlayer(store.db, id);
  return player && patched(player, patch);
}

/** The player whose nickname this is, by the rule of `recordedOwnerId`. */
export async function findPlayer(
  store: Store,
  nickname: string,
  exact = false,
): Promise<LoadedPlayer | null> {
  const hint = await hintedOwnerId(store, nickname);
  const hinted = hint === null ? null : await loadPlayer(store, hint);
  if (hinted?.current && hinted.nickname === nickname) return hinted;

  const id = await recordedOwnerId(store.db, nickname, exact);
  const player = id === null ? null : await loadPlayer(store, id);
  if (player) await hintOwner(store, player.nickname, player.id);
  return player;
}

export async function hintedOwnerId({ redis }: Store, nickname: string): Promise<number | null> {
  return Number(await redis.get(keys.nickname(nickname))) || null;
}

/** Lets a cached player be found without Postgres. It is checked on use, so it may be stale or absent. */
export async function hintOwner({ redis }: Store, nickname: string, id: number): Promise<void> {
  await redis.set(keys.nickname(nickname), id, 'EX', CACHE_TTL_SECONDS).catch(() => {});
}

/** Which of these games the player has. */
export async function storedGameIds(
  store: Store,
  playerId: number,
  gameIds: number[],
): Promise<number[]> {
  if (gameIds.length === 0) return [];
  const cached = await cachedHistory(store.redis, playerId);
  const games = cached?.games ?? [
    ...(await readPending(store, playerId)).games,
    ...(await store.db
      .selectFrom('player_seats')
      .select('game_id as gameId')
      .where('player_id', '=', playerId)
      .where('game_id', 'in', gameIds)
      .execute()),
  ];
  const stored = new Set(games.map(({ gameId }) => gameId));
  return gameIds.filter((gameId) => stored.has(gameId));
}

export async function newestGame(store: Store, playerId: number): Promise<Game | null> {
  const pending = await readPending(store, playerId);
  const games = [...pending.games, ...(await newestRecordedGame(store.db, playerId))];
  return games.sort((a, b) => b.gameId - a.gameId)[0] ?? null;
}
