import type { Standing } from '@restat/contracts';
import { tierOf } from '@restat/stats';
import type { PlayerState } from '@restat/store';

export function standingOf({ lastRanked, rank }: PlayerState): Standing | null {
  if (!lastRanked) return null;
  const { seasonId } = lastRanked;
  const ladder = rank?.seasonId === seasonId ? rank.ladder : null;
  // The ladder also knows of changes between games, but only if it was asked after the last one.
  const rp = ladder && rank?.afterGameId === lastRanked.gameId ? ladder.rp : lastRanked.rp;
  const ladderRank = ladder?.rank ?? null;
  return { seasonId, rp, tier: tierOf(rp, ladderRank), ladderRank };
}
