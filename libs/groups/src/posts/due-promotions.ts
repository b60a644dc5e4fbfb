import type { Player, Standings } from '@restat/players';
import { endedAtMs, linesOf, type Tier, tierOf, TIERS, type TierTable } from '@restat/stats';
import { postedLately, POSTS_IN_WINDOW, type Timing } from './due-games.ts';
import type { PostRecord, Subject } from './records.ts';
import type { Played } from './wording.ts';

export interface Promotion extends Subject {
  nickname: string;
  tier: Tier;
  endedAt: number;
}

export interface Ladder {
  table: TierTable;
  standings: Pick<Standings, 'latest'>;
}

/** More RP than any game gives. Such a row would set a height that no later game passes. */
const ABSURD_GAIN = 2000;

function heightOf({ name, division }: Tier): number {
  return TIERS.indexOf(name) * 4 + 4 - (division ?? 4);
}

/**
 * Those whom one of these games, oldest first, took higher than they are known to have been this
 * season. `unannounced` are heights to remember without a post, such as where someone stood when
 * they joined.
 */
export function duePromotions(
  { players, rows }: { players: readonly Player[]; rows: readonly Played[] },
  records: readonly PostRecord[],
  { table, standings }: Ladder,
  { now, lateMs }: Timing,
): { promoted: Promotion[]; unannounced: Subject[] } {
  const best = new Map<string, number>();
  for (const { key } of records) {
    const [, season, height] = /^(tier:\d+:\d+):(\d+)$/.exec(key) ?? [];
    if (season) best.set(season, Math.max(best.get(season) ?? 0, Number(height)));
  }

  const promoted: Promotion[] = [];
  const unannounced: Subject[] = [];
  for (const { id: playerId, nickname, state } of players) {
    const seasonKey = (seasonId: number): string => `tier:${playerId}:${seasonId}`;
    /** Null unless it is a new height. */
    function reach(seasonId: number, tier: Tier): Subject | null {
      const [season, height] = [seasonKey(seasonId), heightOf(tier)];
      if (height <= (best.get(season) ?? -1)) return null;
      best.set(season, height);
      return { key: `${season}:${height}`, playerId };
    }

    let promotion: Promotion | undefined;
    const gains = rows.filter((row) => row.playerId === playerId && (row.game.rpChange ?? 0) > 0);
    for (const { game } of gains) {
      const { seasonId, rpAfter, rpChange } = game;
      if (rpAfter === null || rpChange === null || rpChange >= ABSURD_GAIN) continue;
      const lines = linesOf(table, seasonId);
      const tier = tierOf(lines, rpAfter);
      const crossed = heightOf(tier) > heightOf(tierOf(lines, rpAfter - rpChange));
      const reached = crossed && reach(seasonId, tier);
      if (reached) promotion = { ...reached, nickname, tier, endedAt: endedAtMs(game) };
    }

    // The top two tiers go by the ladder rank, which comes after the game and has no "before".
    const standing = standings.latest(state);
    if (standing && state.rank?.afterGameId === state.lastRanked?.gameId) {
      const { seasonId, tier } = standing;
      const known = best.has(seasonKey(seasonId));
      const byRank = tier.name === 'titan' || tier.name === 'immortal';
      const cause = gains.find(({ game }) => game.gameId === state.lastRanked?.gameId);
      const reached = (byRank || !known) && reach(seasonId, tier);
      if (reached && known && cause)
        promotion = { ...reached, nickname, tier, endedAt: endedAtMs(cause.game) };
      else if (reached && !promotion) unannounced.push(reached);
    }
    if (promotion) promoted.push(promotion);
  }

  // Those that are held share the next post.
  const limit = promoted.some(({ endedAt }) => now - endedAt <= lateMs) ? POSTS_IN_WINDOW / 2 : 1;
  const held = postedLately(records, 'promotion', now) >= limit;
  return { promoted: held ? [] : promoted, unannounced };
}
