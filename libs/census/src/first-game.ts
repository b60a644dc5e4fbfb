import { readDocument } from '@restat/db';
import { readGameId } from '@restat/eternal-return';
import type { Work } from '@restat/work';
import type { Mark } from './survey.ts';
import { latestGameId } from './timeline.ts';

/** One of them may have been renamed. */
const LEADERS_TRIED = 2;

/** Any game that the game's API still has: the site's latest, or else a top player's. */
export async function firstGame(
  { store, api }: Work,
  look: (gameId: number) => Promise<Mark | null>,
): Promise<Mark | null> {
  const knownId = await latestGameId(store.db);
  const known = knownId === null ? null : await look(knownId);
  if (known) return known;

  const leaders = (await readDocument(store.db, 'leaderboard'))?.players ?? [];
  for (const { nickname } of leaders.slice(0, LEADERS_TRIED)) {
    const account = await api.lookUp(nickname);
    const page = account && (await api.games(account.token));
    const gameId = readGameId(page?.rows[0] ?? {});
    const found = gameId === null ? null : await look(gameId);
    if (found) return found;
  }
  return null;
}
