import { readDocument } from '@restat/db';
import { readGameId } from '@restat/eternal-return';
import type { Work } from '@restat/work';
import type { Mark } from './survey.ts';
import { latestGameId } from './timeline.ts';

/** One of them may have been renamed. */
const LEADERS_TRIED = 2;

/** The call for one game may always fail, and an id next to it may have no game. */
const STEPS_BACK = [0, 1, 4, 15];

/** Any game that the game's API still has: the site's latest, or else a top player's. */
export async function firstGame(
  { store, api }: Work,
  look: (gameId: number) => Promise<Mark | null>,
): Promise<Mark | null> {
  async function lookNear(gameId: number | null): Promise<Mark | null> {
    if (gameId === null) return null;
    for (const step of STEPS_BACK) {
      const found = await look(gameId - step);
      if (found) return found;
    }
    return null;
  }

  const known = await lookNear(await latestGameId(store.db));
  if (known) return known;

  const leaders = (await readDocument(store.db, 'leaderboard'))?.players ?? [];
  for (const { nickname } of leaders.slice(0, LEADERS_TRIED)) {
    const account = await api.lookUp(nickname);
    const page = account && (await api.games(account.token));
    const found = await lookNear(readGameId(page?.rows[0] ?? {}));
    if (found) return found;
  }
  return null;
}
