import { randomUUID } from 'node:crypto';
import { type CompactGame, keys, packGame, type Store, unpackGame } from '@restat/db';
import type { Owner, WireRow } from '@restat/eternal-return';
import type { Arrival } from '@restat/matches';
import { joinBody, type UnreadableRow } from '@restat/players';
import { exec } from '@restat/redis-queues';
import type { Game } from '@restat/stats';

/** What one fetch of a whole match found: `lobby` and its rows, or `missedAt`. */
export interface LobbyEntry extends Pick<
  Arrival,
  'gameId' | 'lobby' | 'missedAt' | 'census' | 'opened'
> {
  rows: (Owner & { game: Game; raw: string; erased?: boolean })[];
  unreadable: UnreadableRow[];
}

type Summary = Omit<LobbyEntry, 'rows'> & {
  rows: [
    game: CompactGame,
    nickname: string | null,
    userCode: string | null,
    cohort: number | null,
    erased: boolean,
  ][];
};

/** A player's pending entries are grouped under their id, and a lobby's under this and its game id. */
const GROUP_PREFIX = 'lobby:';

export function lobbyGroup(gameId: number): string {
  return `${GROUP_PREFIX}${gameId}`;
}

/** Null for a player's group. */
export function lobbyIdOf(group: string): number | null {
  return group.startsWith(GROUP_PREFIX) ? Number(group.slice(GROUP_PREFIX.length)) : null;
}

/** Makes a lobby visible on its game page, and queues it for Postgres. */
export async function saveLobby({ redis, pending }: Store, entry: LobbyEntry): Promise<void> {
  const summary: Summary = {
    ...entry,
    rows: entry.rows.map(({ game, nickname, userCode, cohort, erased = false }) => [
      packGame(game),
      nickname,
      userCode,
      cohort,
      erased,
    ]),
  };
  const multi = redis.multi().sadd(keys.pendingLobbies, entry.gameId);
  pending.queueAdd(multi, {
    group: lobbyGroup(entry.gameId),
    id: randomUUID(),
    summary: JSON.stringify(summary),
    body: joinBody(entry.rows),
  });
  await exec(multi);
}

/** Those of these games whose lobby waits for the flush. */
export async function pendingLobbyIds({ redis }: Store, gameIds: number[]): Promise<number[]> {
  if (gameIds.length === 0) return [];
  const pending = await redis.smismember(keys.pendingLobbies, gameIds);
  return gameIds.filter((_, index) => pending[index]);
}

/** `kept` are the rows of the entry's body. */
export function lobbyArrival(
  summary: string,
  kept: readonly WireRow[],
): { arrival: Arrival; unreadable: UnreadableRow[] } {
  const { rows, unreadable, ...rest } = JSON.parse(summary) as Summary;
  const arrived = rows.map(([game, nickname, userCode, cohort, erased], index) => ({
    game: unpackGame(game),
    row: kept[index] ?? {},
    nickname,
    userCode,
    cohort,
    erased,
  }));
  return { arrival: { ...rest, rows: arrived }, unreadable };
}
