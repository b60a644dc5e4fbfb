import type {
  CatalogReply,
  Character,
  Characters,
  Leaderboard,
  LeaderboardQuery,
  Site,
} from '@restat/contracts';
import type { Language } from '@restat/languages';
import {
  keepPreviousData,
  QueryClient,
  useIsFetching,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { createContext, useContext } from 'react';
import { request, type RequestError, withQuery } from './request.ts';

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: RequestError;
    /** A page that is drawn from a `shared` reply names it, and does not bring it along. */
    queryMeta: { shared?: boolean };
  }
}

/** A new site fills up within seconds of starting, so an empty answer is asked for again. */
export const WHILE_EMPTY_MS = 3000;
const JUST_ANSWERED_MS = 5000;

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: 30_000,
        networkMode: 'always',
        retry: (failures, error) => error.busyMs !== undefined || (!error.definite && failures < 2),
        // Ever longer and at random, so that refused visitors do not all come back together.
        retryDelay: (failures, { busyMs = 1000 }) =>
          busyMs * (1 + Math.random() * Math.min(failures, 5)),
        // Not for a refusal that came with the page.
        retryOnMount: ({ state }) =>
          !state.error?.definite || Date.now() - state.errorUpdatedAt > JUST_ANSWERED_MS,
        refetchOnWindowFocus: (query) => query.state.data !== undefined,
      },
      mutations: { networkMode: 'always' },
    },
  });
}

/** Whether the site has refused something on this page for now, which is being asked for again. */
export function useSiteIsBusy(): boolean {
  return (
    useIsFetching({ predicate: ({ state }) => state.fetchFailureReason?.busyMs !== undefined }) > 0
  );
}

/** Every picture asks for this and for the catalog, so each is read once and handed down. */
export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site | undefined {
  return useContext(SiteContext);
}

export function useSiteQuery(): Site | undefined {
  return useQuery({
    queryKey: ['site'],
    queryFn: () => request<Site>('/api/site'),
    staleTime: Infinity,
  }).data;
}

export function useCatalogQuery(language: Language): UseQueryResult<CatalogReply> {
  return useQuery({
    queryKey: ['catalog', language],
    queryFn: () => request<CatalogReply>(withQuery('/api/catalog', { language })),
    placeholderData: keepPreviousData,
    meta: { shared: true },
    staleTime: 3_600_000,
    refetchInterval: ({ state }) => !hasNames(state.data) && WHILE_EMPTY_MS,
  });
}

/** Of a catalog or a glossary. Both are empty until the site has fetched the game's names. */
export function hasNames(reply: { characters: object } | undefined): boolean {
  return Object.keys(reply?.characters ?? {}).length > 0;
}

export function useLeaderboard(query: Partial<LeaderboardQuery>): UseQueryResult<Leaderboard> {
  return useQuery({
    queryKey: ['leaderboard', query],
    queryFn: () => request<Leaderboard>(withQuery('/api/leaderboard', query)),
    // For the pager, which keeps the focus while a page loads.
    placeholderData: keepPreviousData,
    // A found row must come into view after a newly opened page has gone to its top.
    gcTime: query.find ? 0 : undefined,
    refetchInterval: ({ state }) => state.data?.refreshedAt === null && WHILE_EMPTY_MS,
  });
}

export function useCharacters(sample: object): UseQueryResult<Characters> {
  return useQuery({
    queryKey: ['characters', sample],
    queryFn: () => request<Characters>(withQuery('/api/characters', sample)),
    // For the list of patches, which is the same for every sample.
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.games === 0 && WHILE_EMPTY_MS,
  });
}

export function useCharacter(
  { characterCode, weaponCode }: { characterCode: number; weaponCode: number },
  sample: object,
): UseQueryResult<Character> {
  const path = withQuery(`/api/characters/${characterCode}/${weaponCode}`, sample);
  return useQuery({
    queryKey: ['character', path],
    queryFn: () => request<Character>(path),
    // For the lists of patches and weapons.
    placeholderData: keepPreviousData,
  });
}
