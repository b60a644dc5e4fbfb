import type { PastSeason, Standing } from '@restat/contracts';
import type { Documents } from '@restat/db';
import { divisionStarts, linesOf, seasonAt, tierOf, type TierTable } from '@restat/stats';
import { highestGap, type PlayerState } from './player-state.ts';

/** Players' tiers, RP and ranks. */
export class Standings {
  constructor(
    private readonly table: TierTable,
    private readonly documents: Documents,
  ) {}

  /** Null until the seasons have been fetched. */
  get currentSeasonId(): number | null {
    return seasonAt(this.documents.get('seasons') ?? [], new Date().toISOString())?.id ?? null;
  }

  /** In the season of their newest ranked game, which may be over: show it with its season. */
  latest({ lastRanked, rank, seasons }: PlayerState): Standing | null {
    if (!lastRanked) return null;
    const { seasonId } = lastRanked;
    const lines = linesOf(this.table, seasonId);
    const asked = rank?.seasonId === seasonId ? rank.ladder : null;
    const result = seasons?.[seasonId];
    const final = result?.final && result.rp !== undefined ? result : null;
    // The ladder also knows of changes between games, but only if it was asked after the last one.
    const rp =
      final?.rp ?? (asked && rank?.afterGameId === lastRanked.gameId ? asked.rp : lastRanked.rp);
    const ladder = final ?? asked;
    const [ladderRank, serverRank] = [ladder?.rank ?? null, ladder?.serverRank ?? null];
    const seasonOver = seasonId < (this.currentSeasonId ?? 0);
    const next = seasonOver ? undefined : divisionStarts(lines).find((start) => start.rp > rp);
    return {
      seasonId,
      seasonOver,
      rp,
      tier: tierOf(lines, rp, serverRank ?? ladderRank),
      ladderRank,
      serverRank,
      serverCode: asked?.serverCode ?? null,
      topShare:
        ladderRank && result?.rankedPlayers ? Math.min(1, ladderRank / result.rankedPlayers) : null,
      nextDivision: next ? { tier: next.tier, rpNeeded: next.rp - rp } : null,
    };
  }

  /** Null from a season's reset until their first ranked game after it. */
  today(state: PlayerState): Standing | null {
    const standing = this.latest(state);
    return standing?.seasonOver ? null : standing;
  }

  /** Having no standing does not mean "unranked" while the games that are missing may be ranked. */
  isUnknown(state: PlayerState): boolean {
    return !state.lastRanked && highestGap(state) !== null;
  }

  /** How each finished season that they played in ended, newest first. */
  past({ seasons = {} }: PlayerState): PastSeason[] {
    return Object.entries(seasons)
      .flatMap(([id, { final, rp, rank = null, serverRank }]) => {
        if (!final || rp === undefined) return [];
        const tier = tierOf(linesOf(this.table, Number(id)), rp, serverRank ?? rank);
        return { seasonId: Number(id), rp, tier, ladderRank: rank };
      })
      .reverse();
  }
}
