import type { CatalogReply, Characters, Leaderboard, Site } from '@restat/contracts';
import type { Language } from '@restat/stats';
import {
  keepPreviousData,
  QueryClient,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { request, type RequestError, withQuery } from './request.ts';

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: RequestError;
  }
}

/** A new site fills up within seconds of starting, so an empty answer is asked for again. */
const WHILE_EMPTY_MS = 3000;

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: 30_000,
        networkMode: 'always',
        retry: (failures, error) => !error.definite && failures < 2,
        refetchOnWindowFocus: (query) => query.state.data !== undefined,
      },
      mutations: { networkMode: 'always' },
    },
  });
}

export function useSite(): Site | undefined {
  return useQuery({
    queryKey: ['site'],
    queryFn: () => request<Site>('/api/site'),
    staleTime: Infinity,
  }).data;
}

export function useCatalog(language: Language): CatalogReply | undefined {
  return useQuery({
    queryKey: ['catalog', language],
    queryFn: () => request<CatalogReply>(withQuery('/api/catalog', { language })),
    placeholderData: keepPreviousData,
    staleTime: 3_600_000,
    refetchInterval: ({ state }) => !state.data?.seasons.length && WHILE_EMPTY_MS,
  }).data;
}

export function useLeaderboard(offset: number, limit: number): UseQueryResult<Leaderboard> {
  return useQuery({
    queryKey: ['leaderboard', offset, limit],
    queryFn: () => request<Leaderboard>(withQuery('/api/leaderboard', { offset, limit })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.total === 0 && WHILE_EMPTY_MS,
  });
}

export function useCharacters(sample: object): UseQueryResult<Characters> {
  return useQuery({
    queryKey: ['characters', sample],
    queryFn: () => request<Characters>(withQuery('/api/characters', sample)),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.games === 0 && WHILE_EMPTY_MS,
  });
}
