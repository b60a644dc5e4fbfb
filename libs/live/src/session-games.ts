import type { Session } from '@restat/contracts';
import { type Game, gamesEndedSince, totalsOf } from '@restat/stats';

/**
 * A session with its games: those that were being played at some moment of it, so the one running
 * when the stream began or stopped counts. `games` are newest first.
 */
export function sessionWithGames(
  { id, startedAt, endedAt }: { id: string; startedAt: number; endedAt?: number },
  games: readonly Game[],
): Session {
  const played = gamesEndedSince(games, startedAt).filter(
    (game) => Date.parse(game.startedAt) <= (endedAt ?? Infinity),
  );
  return {
    sessionId: id,
    startedAt: new Date(startedAt).toISOString(),
    endedAt: endedAt === undefined ? null : new Date(endedAt).toISOString(),
    rpChange: totalsOf(played, []).rpChange,
    games: played,
  };
}

/** The part of a session that an overlay counts. */
export function sinceReset(
  { id, startedAt }: { id: string; startedAt: number },
  resetAt?: Date | null,
): { id: string; startedAt: number } {
  return { id, startedAt: Math.max(startedAt, resetAt?.getTime() ?? 0) };
}
