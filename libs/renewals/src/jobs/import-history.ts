import { UpstreamError } from '@restat/eternal-return';
import {
  highestGap,
  isImporting,
  type LoadedPlayer,
  mergeStates,
  peekPlayer,
  saveEntry,
} from '@restat/players';
import type { Work } from '@restat/work';
import { readPage } from './read-page.ts';
import { queueRank } from './refresh-rank.ts';
import { renewPlayer } from './renew-player.ts';
import { listGames } from './with-token.ts';

/**
 * Fetches the page at the top of a history's highest gap. Progress is the stored coverage itself,
 * so an import resumes from anywhere. It runs again while there is more to fetch.
 */
export async function importHistory(work: Work, playerId: number): Promise<'again' | void> {
  const player = await peekPlayer(work.store, playerId);
  const gap = player?.current && isImporting(player.state) ? highestGap(player.state) : null;
  if (!player || gap === null) return;

  const before = gap + 1;
  const page = await listGames(work, player, before);
  if (page === 'stale' || (page === null && !(await reallyEnds(work, player, before)))) {
    if (await tokenChanged(work, player)) return 'again';
    if (page === 'stale')
      throw new UpstreamError('down', 'the token is refused for older pages only');
  }
  const entry = await readPage(work.store, player, page ?? { rows: [], next: null }, before);
  // If the renewal's own entry is lost, this one must still show that games above it are missing.
  const { renewal } = player.state;
  entry.patch.renewal = renewal && { ...renewal, newGames: renewal.newGames + entry.rows.length };
  await saveEntry(work.store, player, 'history', entry);
  const state = mergeStates(player.state, entry.patch);
  await queueRank(work, playerId, state);
  if (isImporting(state)) return 'again';
}

/** "Not found" is the end of the list, or a token gone stale. A working token still lists the game just above. */
async function reallyEnds(work: Work, player: LoadedPlayer, before: number): Promise<boolean> {
  const overlap = await listGames(work, player, before + 1);
  return overlap !== null && overlap !== 'stale';
}

/** Renews the player, which looks a stale token up again. False if the same token lists their games. */
async function tokenChanged(work: Work, player: LoadedPlayer): Promise<boolean> {
  const outcome = await renewPlayer(work, player);
  const after = await peekPlayer(work.store, player.id);
  if (!after?.current || !isImporting(after.state)) return true;
  if (outcome.status === 'failed') throw new UpstreamError('down', outcome.reason);
  return after.state.token?.value !== player.state.token?.value;
}
