import {
  gamePatch,
  holdersOf,
  peekPlayer,
  type PlayerState,
  saveEntry,
  storedGameIds,
} from '@restat/players';
import { contains } from '@restat/stats';
import { jobId, type Work } from '@restat/work';
import type { LobbyEntry } from '../pending/lobby-entry.ts';

/**
 * A lobby can name a stored player whose own list left the game out. With their user code the row
 * is theirs for certain. A nickname may have changed hands, so then their list is asked again.
 */
export async function mendHistories(
  { store, queue }: Work,
  { gameId, rows }: LobbyEntry,
): Promise<void> {
  for (const { id, userCode, nickname } of await holdersOf(store.db, rows)) {
    const player = await peekPlayer(store, id);
    if (!player || !isPast(player.state, gameId)) continue;
    if ((await storedGameIds(store, id, [gameId])).length > 0) continue;

    const theirs = userCode === null ? undefined : rows.find((row) => row.userCode === userCode);
    if (theirs)
      await saveEntry(store, player, 'history', { patch: gamePatch(theirs.game), rows: [theirs] });
    else if (rows.some((row) => row.nickname === nickname && !(row.userCode && userCode)))
      await queue.push(jobId('recheck', id, gameId + 1), {
        lane: 'import',
      });
  }
}

/** Whether their history has passed this id by. A newer game comes with their next renewal. */
function isPast({ coverage = [], renewal }: PlayerState, gameId: number): boolean {
  return (
    contains(coverage, gameId) ||
    (Math.min(...(renewal?.ids ?? [])) < gameId && gameId < (renewal?.ids[0] ?? 0))
  );
}
