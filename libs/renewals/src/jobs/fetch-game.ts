import { keptRow, readGame, readLobbySize, readOwner, type WireRow } from '@restat/eternal-return';
import type { Lobby } from '@restat/matches';
import { uncachePlayers } from '@restat/players';
import { GAME_SETTLES_MS, MINUTE_MS } from '@restat/stats';
import { failed, jobId, type Outcome, type Work } from '@restat/work';
import { loadMatch } from '../pending/load-match.ts';
import { type LobbyEntry, saveLobby } from '../pending/lobby-entry.ts';
import { mendHistories } from './mend-histories.ts';

const REFETCH_GAME_MS = MINUTE_MS;

/** A group only asked who was in the game, and nobody is waiting for its end. */
const REFETCH_FOR_GROUP_MS = 25 * MINUTE_MS;

/** Stores everyone who took part in a game that we know of, and comes back until it is over. */
export async function fetchGame(work: Work, gameId: number): Promise<Outcome> {
  const { store, api, schedule } = work;
  const known = await loadMatch(store, gameId);
  const [someone] = known?.participants ?? [];
  if (!known || !someone) return failed('game_not_found');

  const settled = Date.now() - Date.parse(someone.game.startedAt) > GAME_SETTLES_MS;
  const entry = readLobby(gameId, (await api.game(gameId)) ?? [], settled);
  const refetchMs = work.job.lane === 'live' ? REFETCH_FOR_GROUP_MS : REFETCH_GAME_MS;
  if (!entry.lobby?.final && !settled)
    await schedule.schedule(jobId('game', gameId), refetchMs, 'earlier');
  await saveLobby(store, entry);
  // Their teammates may have changed.
  await uncachePlayers(
    store,
    known.participants.flatMap(({ playerIds }) => playerIds),
  );
  await mendHistories(work, entry);
  return entry.lobby ? { status: 'done' } : failed('game_unavailable');
}

/** `settled` says that the game began so long ago that it has every row that it will get. */
export function readLobby(gameId: number, wires: readonly WireRow[], settled: boolean): LobbyEntry {
  const entry: LobbyEntry = { gameId, rows: [], unreadable: [] };
  if (wires.length === 0) return { ...entry, missedAt: Date.now() };
  for (const wire of wires) {
    // We know the id of a lobby's rows, whatever they say.
    const row = wire.gameId === gameId ? wire : { ...wire, gameId };
    const [read, raw] = [readGame(row), keptRow(row)];
    if ('game' in read) entry.rows.push({ ...readOwner(row), game: read.game, raw });
    else entry.unreadable.push({ gameId, reason: read.fault, raw });
  }
  const size = wires.map(readLobbySize).find(({ people }) => people !== null);
  const lobby: Lobby = {
    fetchedAt: Date.now(),
    final: settled || hasEveryone(entry, size),
    people: size?.people ?? null,
  };
  return { ...entry, lobby };
}

function hasEveryone(
  { rows, unreadable }: LobbyEntry,
  size: ReturnType<typeof readLobbySize> | undefined,
): boolean {
  if (!size?.people) return rows.some(({ game }) => game.placement === 1);
  const botRows = rows.filter(({ game }) => game.bot).length;
  // Bots all have rows, or none has.
  const expected = size.people + (botRows > 0 ? size.bots : 0);
  return rows.length + unreadable.length >= expected;
}
