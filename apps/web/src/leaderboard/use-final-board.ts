import type { Leaderboard } from '@restat/contracts';
import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { request, withQuery } from '../api/request.ts';

/** The request waits for the outcome, but a long queue can outlast it. */
const ASK_AGAIN_MS = 5000;

/** Has a finished season's boards fetched while the site lacks them, and then loads them. */
export function useFinalBoard(board: Leaderboard | undefined, server?: number): UseQueryResult {
  const client = useQueryClient();
  const path = withQuery('/api/leaderboard/renew', { season: board?.seasonId, server });
  return useQuery({
    queryKey: ['final board', path],
    async queryFn() {
      const reply = await request<object>(path, { method: 'POST' });
      await client.invalidateQueries({ queryKey: ['leaderboard'] });
      return reply;
    },
    enabled: board?.renewable ?? false,
    retry: (_failures, error) => error.busyMs !== undefined,
    refetchInterval: ({ state }) => (state.error ? state.error.limitedMs : ASK_AGAIN_MS),
  });
}
