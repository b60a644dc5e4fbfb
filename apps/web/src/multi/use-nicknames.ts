import type { RenewReply, Suggestions, Unfinished } from '@restat/contracts';
import { joinWords } from '@restat/contracts/pasted-names';
import { useQuery } from '@tanstack/react-query';
import { playerPath, request, withQuery } from '../api/request.ts';

/** The nicknames that the entries of a search stand for. Undefined while they are being found out. */
export function useNicknames(entries: string[]): string[] | undefined {
  const ambiguous = entries.some(joinWords);
  const { data } = useQuery({
    queryKey: ['nicknames', entries],
    queryFn: () => Promise.all(entries.map((entry) => nicknamesIn(entry, entries.length === 1))),
    enabled: ambiguous,
    staleTime: Infinity,
    gcTime: 0,
  });
  return ambiguous ? data && [...new Set(data.flat())] : entries;
}

/**
 * "Night Owl" is NightOwl if there is such a player, and otherwise two players. The game is asked
 * only about an entry that stands `alone`, so that a list costs no extra lookups.
 */
async function nicknamesIn(entry: string, alone: boolean): Promise<string[]> {
  const joined = joinWords(entry);
  const exists = joined && ((await isStored(joined)) || (alone && (await isInGame(joined))));
  return exists ? [joined] : entry.split(' ');
}

async function isStored(q: string): Promise<boolean> {
  const found = await request<Suggestions>(withQuery('/api/search', { q })).catch(() => null);
  return found?.players[0]?.nickname.toLowerCase() === q.toLowerCase();
}

async function isInGame(nickname: string): Promise<boolean> {
  const path = `/api${playerPath(nickname)}/renew`;
  const reply = await request<RenewReply | Unfinished>(path, { method: 'POST' }).catch(() => null);
  return reply?.status === 'renewed' || reply?.status === 'fresh';
}
