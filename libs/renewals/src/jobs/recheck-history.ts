import { readStartedAt } from '@restat/eternal-return';
import { peekPlayer, saveEntry } from '@restat/players';
import { DAY_MS, HOUR_MS } from '@restat/stats';
import { jobId, type Work } from '@restat/work';
import { readPage } from './read-page.ts';
import { listGames } from './with-token.ts';

const RECHECK_AFTER_MS = 6 * HOUR_MS;

/** Call when new games have pushed older ones off a player's newest page. */
export async function scheduleRecheck({ schedule, config }: Work, playerId: number): Promise<void> {
  if (!config.PERIODIC_RENEWAL) return;
  await schedule.schedule(jobId('recheck', playerId), RECHECK_AFTER_MS, 'ifAbsent');
}

/**
 * Reads again a page that a history has covered, since the game's list can leave a game out for a
 * while. With no `before`, that is the page after the newest, and further ones while their games
 * are of the last day.
 */
export async function recheckHistory(work: Work, playerId: number, before?: number): Promise<void> {
  const player = await peekPlayer(work.store, playerId);
  let below = before ?? player?.state.renewal?.ids.at(-1);
  while (player?.current && below) {
    const page = await listGames(work, player, below);
    if (page === null || page === 'stale') return;
    const entry = await readPage(work.store, player, page, below);
    if (entry.rows.length + entry.unreadable.length > 0) {
      await saveEntry(work.store, player, 'history', entry);
    }
    const oldestAt = Date.parse(readStartedAt(page.rows.at(-1) ?? {}) ?? '');
    below = before === undefined && Date.now() - oldestAt < DAY_MS ? (page.next ?? 0) : 0;
  }
}
