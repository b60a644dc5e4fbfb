import type { WireRow } from '@restat/eternal-return';
import { tallyQueued } from '@restat/figures';
import { flushBatch, readLobby, saveLobby } from '@restat/renewals';
import type { Stack } from './stack.ts';

/** Puts the simulator's lobbies in the pending Set, as a worker would, and skips ids that have none. */
export async function saveLobbies(
  { sim, store }: Pick<Stack, 'sim' | 'store'>,
  gameIds: Iterable<number>,
): Promise<void> {
  for (const gameId of gameIds) {
    const { userGames } = JSON.parse(sim.lobbyBody(gameId).toString()) as { userGames?: WireRow[] };
    if (userGames) await saveLobby(store, readLobby(gameId, userGames, true));
  }
}

/** Does the scheduler's part, until every rollup is up to date. */
export async function flushAndTally({ services }: Pick<Stack, 'services'>): Promise<void> {
  while ((await flushBatch(services)).entries > 0);
  while (await tallyQueued(services.store.db));
}
