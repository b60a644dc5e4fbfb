import type { Game, Mode } from './game.ts';
import { byMeasure, type Measure, MEASURE_NAMES, perMinute } from './measures.ts';
import type { Tally } from './tally.ts';
import { linesOf, type TierTable } from './tier-lines.ts';
import { type TierName, tierOf } from './tier.ts';

/** How one measure's rate per minute is spread over a sample of games. */
export interface Spread {
  games: number;
  /** Lowest first; those that are empty are left out. */
  bins: [bin: number, games: number][];
}

export type Spreads = Record<Measure, Spread>;

/** Whose games a spread is of. */
export interface SpreadKey {
  mode: Mode;
  characterCode: number;
  weaponCode: number;
  /** By the RP before the game. Null for all tiers together, and outside ranked. */
  tier: TierName | null;
}

/** The UTC days, today included, that a player's game is held against. */
export const SPREAD_DAYS = 14;

/** A smaller sample gives no percentiles. */
export const MIN_SPREAD_GAMES = 50;

/** Bin 0 has the rate 0. Bin 1 starts at the least rate, and each next one 8% higher. */
const LEAST_RATE = 0.01;
const BIN_RATIO = 1.08;

/** The whole part is the bin, and the fraction the way through it. */
function positionOf(rate: number): number {
  return rate > 0 ? 1 + Math.max(0, Math.log(rate / LEAST_RATE) / Math.log(BIN_RATIO)) : 0;
}

export function spreadKeyOf(game: Game, tiers: TierTable): SpreadKey {
  const { mode, characterCode, weaponCode } = game;
  return { mode, characterCode, weaponCode, tier: tierBefore(game, tiers) };
}

/** Null outside ranked. */
export function tierBefore(
  { seasonId, rpAfter, rpChange }: Game,
  tiers: TierTable,
): TierName | null {
  return rpAfter === null ? null : tierOf(linesOf(tiers, seasonId), rpAfter - (rpChange ?? 0)).name;
}

/** `totals` are one game's, in the order of the measures. */
export function tallyRates(
  tally: Tally,
  totals: readonly (number | null)[],
  durationSeconds: number,
  sign: 1 | -1,
): void {
  MEASURE_NAMES.forEach((name, index) => {
    const rate = perMinute(totals[index] ?? null, durationSeconds);
    if (rate !== null) tally.add(name, Math.floor(positionOf(rate)), [sign]);
  });
}

/** A measure that was added lately is in only the newest games, and cannot stand for the sample. */
const LEAST_SHARE_MEASURED = 0.9;

export function spreadsOf(tally: Tally): Spreads {
  const spreads = byMeasure((name): Spread => {
    const bins = (tally.entries(name) as Spread['bins'])
      .filter(([, games]) => games > 0)
      .sort(([a], [b]) => a - b);
    return { games: bins.reduce((sum, [, games]) => sum + games, 0), bins };
  });
  const needed = LEAST_SHARE_MEASURED * spreads.damageDealt.games;
  return byMeasure((name) =>
    spreads[name].games < needed ? { games: 0, bins: [] } : spreads[name],
  );
}

/**
 * The percentage of the sample that has a lower rate per minute. Someone who did none of a thing
 * is above nobody and level with many, so a rate of zero has no percentile.
 */
export function percentileOf(spread: Spread, rate: number | null): number | null {
  return rate && spread.games >= MIN_SPREAD_GAMES ? midRankOf(spread, rate) : null;
}

/** As a percentile, but ties count half, so that a typical player's mean is 50 in every measure. */
export function midRankOf({ games, bins }: Spread, rate: number): number {
  const position = rate > 0 ? positionOf(rate) : 0.5;
  let below = 0;
  for (const [bin, count] of bins) below += count * Math.min(1, Math.max(0, position - bin));
  return (100 * below) / games;
}

/** The rate per minute at a percentile: at 50, the median. */
export function rateAt({ games, bins }: Spread, percentile: number): number | null {
  if (games < MIN_SPREAD_GAMES) return null;
  let left = (games * percentile) / 100;
  for (const [bin, count] of bins) {
    if (left <= count) return bin === 0 ? 0 : LEAST_RATE * BIN_RATIO ** (bin - 1 + left / count);
    left -= count;
  }
  return null;
}
