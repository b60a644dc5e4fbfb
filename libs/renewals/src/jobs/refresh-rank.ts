import { readDocument } from '@restat/db';
import { isUnlisted, peekPlayer, type PlayerState, saveEntry } from '@restat/players';
import { DAY_MS, MINUTE_MS, seasonAt } from '@restat/stats';
import { jobId, type Work } from '@restat/work';
import { withToken } from './with-token.ts';

/** Other people's games move a rank too, but slowly. */
const RANK_OLD_MS = DAY_MS;
const ASK_AGAIN_MS = 10 * MINUTE_MS;

function needsRank(state: PlayerState): boolean {
  const { lastRanked, rank } = state;
  if (!lastRanked || isUnlisted(state)) return false;
  return (
    rank?.afterGameId !== lastRanked.gameId ||
    Date.now() - rank.at > (rank.unanswered ? ASK_AGAIN_MS : RANK_OLD_MS)
  );
}

export async function queueRank(
  { queue, job }: Work,
  playerId: number,
  state: PlayerState,
): Promise<void> {
  if (needsRank(state))
    await queue.push(jobId('rank', playerId), { lane: 'import', trace: job.trace });
}

export async function refreshRank({ store, api }: Work, playerId: number): Promise<void> {
  const player = await peekPlayer(store, playerId);
  if (!player?.state.lastRanked || !needsRank(player.state)) return;
  const { gameId, seasonId } = player.state.lastRanked;
  const previous = player.state.rank?.seasonId === seasonId ? player.state.rank : undefined;
  const settled = previous?.afterGameId === gameId && (await isOver(seasonId));
  const answer = settled ? null : await withToken(player, (token) => api.rank(token, seasonId));
  // The next renewal mends a stale token, and queues this again.
  if (answer === 'stale') return;

  // With no answer, as during maintenance, the last place stands, but not the RP that went with it.
  const last = previous?.ladder && {
    ...previous.ladder,
    rp: settled ? previous.ladder.rp : player.state.lastRanked.rp,
  };
  const ladder = answer ? (answer.rank > 0 ? answer : null) : (last ?? null);
  await saveEntry(store, player, 'rank', {
    patch: {
      rank: {
        at: Date.now(),
        afterGameId: gameId,
        seasonId,
        ladder,
        unanswered: !answer && !settled,
      },
    },
  });

  async function isOver(id: number): Promise<boolean> {
    const current = seasonAt(
      (await readDocument(store.db, 'seasons')) ?? [],
      new Date().toISOString(),
    );
    return current !== null && current.id > id;
  }
}
