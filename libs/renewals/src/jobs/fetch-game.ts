import { readGame, readOwner } from '@restat/eternal-return';
import { GAME_SETTLES_MS, MINUTE_MS } from '@restat/stats';
import { loadRoster, saveRoster, saveRosterMiss } from '@restat/store';
import { jobId } from '../job-id.ts';
import { failed, type Outcome } from '../outcome.ts';

import type { Work } from './work.ts';

const REFETCH_GAME_MS = MINUTE_MS;

/** Stores everyone who took part in a game that we know of, and comes back until it is over. */
export async function fetchGame(
  { store, api, schedule, log }: Work,
  gameId: number,
): Promise<Outcome> {
  const known = await loadRoster(store, gameId);
  const [someone] = known?.participants ?? [];
  if (!someone) return failed('game_not_found');
  if (known?.fetched?.final) return { status: 'done' };

  const participants = ((await api.game(gameId)) ?? []).flatMap((wire) => {
    const read = readGame(wire);
    if ('fault' in read) log.warn({ gameId, reason: read.fault }, 'row left off a game page');
    return 'game' in read && read.game.gameId === gameId
      ? { ...readOwner(wire), game: read.game }
      : [];
  });
  if (participants.length === 0) {
    await saveRosterMiss(store.db, gameId);
    return failed('game_unavailable');
  }

  // A game that bots without rows won never gets a first place, so age decides too.
  const final =
    participants.some(({ game }) => game.placement === 1) ||
    Date.now() - Date.parse(someone.game.startedAt) > GAME_SETTLES_MS;
  if (!final) await schedule.schedule(jobId({ kind: 'game', gameId }), REFETCH_GAME_MS);
  await saveRoster(store.db, gameId, final, participants);
  return { status: 'done' };
}
