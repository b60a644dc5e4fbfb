import type { Glossary } from '@restat/stats';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { hasNames, WHILE_EMPTY_MS } from '../api/queries.ts';
import { request, withQuery } from '../api/request.ts';
import { useLanguage } from './translation.ts';

export function useGlossary(): UseQueryResult<Glossary> {
  const language = useLanguage();
  return useQuery({
    queryKey: ['glossary', language],
    queryFn: () => request<Glossary>(withQuery('/api/glossary', { language })),
    meta: { shared: true },
    staleTime: 3_600_000,
    refetchInterval: ({ state }) => !hasNames(state.data) && WHILE_EMPTY_MS,
  });
}
