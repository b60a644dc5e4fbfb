import { type Measure, MEASURE_NAMES } from './measures.ts';
import { midRankOf, rateAt, type Spreads } from './spread.ts';

/** A measure in which a player's games stand out from a sample of others'. */
export interface Difference {
  measure: Measure;
  /** The mean of their games' percentiles: above 50 is more than the others. */
  percentile: number;
  /** The medians, per minute. */
  rate: number;
  usualRate: number;
}

/** Fewer of a player's games than this tell nothing. */
export const MIN_DIFFERENCE_GAMES = 10;

const MOST_DIFFERENCES = 3;

/** A typical player's percentiles are spread evenly over 0 to 100. */
const PERCENTILE_DEVIATION = 100 / Math.sqrt(12);

/** With eight measures tried, about one typical player in twenty passes this by chance. */
const STANDARD_ERRORS = 2.7;

/** The medians are what a page shows, so they must differ too, and the same way. */
const LEAST_RATIO = 1.05;

/**
 * The measures that differ by more than chance would, at most three: the furthest above, the
 * furthest below, and the furthest of the rest. Highest first. Null if either side has too few games.
 */
export function differencesOf(
  ratesByGame: readonly Record<Measure, number | null>[],
  spreads: Spreads,
): Difference[] | null {
  const compared = MEASURE_NAMES.flatMap((measure) => {
    const spread = spreads[measure];
    const rates = ratesByGame.flatMap((rates) => rates[measure] ?? []);
    const usualRate = rateAt(spread, 50);
    if (usualRate === null || rates.length < MIN_DIFFERENCE_GAMES) return [];
    const sum = rates.reduce((total, rate) => total + midRankOf(spread, rate), 0);
    const error = PERCENTILE_DEVIATION * Math.sqrt(1 / rates.length + 1 / spread.games);
    const difference = { measure, percentile: sum / rates.length, rate: median(rates), usualRate };
    const clear = distance(difference) > STANDARD_ERRORS * error && showsInMedians(difference);
    return { difference, clear };
  });
  if (compared.length === 0) return null;

  const furthestFirst = compared
    .flatMap(({ difference, clear }) => (clear ? difference : []))
    .sort((a, b) => distance(b) - distance(a));
  const above = furthestFirst.find(({ percentile }) => percentile > 50);
  const below = furthestFirst.find(({ percentile }) => percentile < 50);
  return [...new Set([above ?? [], below ?? [], furthestFirst].flat())]
    .slice(0, MOST_DIFFERENCES)
    .sort((a, b) => b.percentile - a.percentile);
}

function showsInMedians({ percentile, rate, usualRate }: Difference): boolean {
  return percentile > 50 ? rate > usualRate * LEAST_RATIO : usualRate > rate * LEAST_RATIO;
}

function distance({ percentile }: Difference): number {
  return Math.abs(percentile - 50);
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
