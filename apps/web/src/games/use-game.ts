import { useDrawing } from '../drawing/drawn.ts';
import type { GameDetail, GameRenewReply, Unfinished } from '@restat/contracts';
import { GAME_SETTLES_MS, MINUTE_MS } from '@restat/stats';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { request, type RequestError } from '../api/request.ts';
import { serverNow } from '../api/server-clock.ts';

const POLL_MS = 3000;

export interface OpenGame {
  query: UseQueryResult<GameDetail>;
  /** Rows may still come, and it is being read again and again. */
  watched: boolean;
  renewing: boolean;
  /** Why what it lacks could not be fetched. */
  failure: RequestError | null;
  renew: () => void;
}

export function gameQuery(gameId: number): {
  queryKey: unknown[];
  queryFn: () => Promise<GameDetail>;
} {
  return { queryKey: ['game', gameId], queryFn: () => request(`/api/games/${gameId}`) };
}

function isWhole({ fetched, final, detailed, missingPlayers }: GameDetail): boolean {
  return fetched && final && detailed && missingPlayers === 0;
}

/** The server's last fetch comes a minute after the game has settled. */
function isWatched(game: GameDetail | undefined, now = serverNow()): boolean {
  if (!game || (game.fetched && game.final)) return false;
  return now - Date.parse(game.startedAt) < GAME_SETTLES_MS + 2 * MINUTE_MS;
}

/** A game as it is stored, which is renewed for as long as that may add to it. */
export function useGame(gameId: number): OpenGame {
  const query = useQuery({
    ...gameQuery(gameId),
    refetchInterval: ({ state }) => isWatched(state.data) && POLL_MS,
  });
  const watched = isWatched(query.data, useDrawing()?.drawnAt);
  const renewal = useQuery({
    queryKey: ['game renewal', gameId],
    async queryFn() {
      const path = `/api/games/${gameId}/renew`;
      const reply = await request<GameRenewReply | Unfinished>(path, { method: 'POST' });
      await query.refetch({ throwOnError: true });
      return reply;
    },
    enabled: query.data !== undefined && !isWhole(query.data),
    retry: (_, error) => error.busyMs !== undefined,
    refetchOnWindowFocus: false,
    refetchInterval({ state }) {
      // Past the server's timeout the work goes on; asking again joins it and learns its outcome.
      if (!state.error && state.data && 'position' in state.data) return POLL_MS;
      if (state.error?.limitedMs) return state.error.limitedMs;
      // The server comes back to it by itself, unless Redis has lost that plan.
      return watched && MINUTE_MS;
    },
  });
  const failure = renewal.isFetching ? null : renewal.error;
  return {
    query,
    watched,
    renewing: !failure && (renewal.isFetching || !renewal.data || 'position' in renewal.data),
    failure,
    renew: () => void renewal.refetch(),
  };
}
