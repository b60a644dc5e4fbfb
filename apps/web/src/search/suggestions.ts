import type { Standing, Suggestions } from '@restat/contracts';
import { cleanNickname, nicknameFault } from '@restat/contracts/nickname';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { request, withQuery } from '../api/request.ts';
import { favouritePlayers, recentPlayers } from '../storage/remembered-players.ts';
import { useStored } from '../storage/stored-value.ts';

const TYPING_PAUSE_MS = 100;
const MAX_REMEMBERED = 10;

export interface Suggestion {
  nickname: string;
  icon?: 'star' | 'clock';
  standing?: Standing | null;
}

/** Stored players who match what is typed; before any typing, favourites and recent players. */
export function useSuggestions(typed: string): Suggestion[] {
  const favourites = useStored(favouritePlayers);
  const recent = useStored(recentPlayers);
  const prefix = cleanNickname(typed).replace(/\s+/g, '');
  const [q, setQ] = useState(prefix);

  useEffect(() => {
    const timer = setTimeout(() => setQ(prefix), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [prefix]);

  const matches = useQuery({
    queryKey: ['search', q],
    queryFn: () =>
      nicknameFault(q) ? { players: [] } : request<Suggestions>(withQuery('/api/search', { q })),
    placeholderData: keepPreviousData,
    staleTime: 5000,
    retry: false,
  });

  if (prefix !== '') return matches.data?.players ?? [];
  return [...new Set([...favourites, ...recent])]
    .slice(0, MAX_REMEMBERED)
    .map((nickname) => ({ nickname, icon: favourites.includes(nickname) ? 'star' : 'clock' }));
}
