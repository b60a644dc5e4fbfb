import type { AdminStatus } from '@restat/contracts';

/** A quarter of an hour, at one a second. */
const MAX_SAMPLES = 900;

export interface Sample {
  atMs: number;
  depths: Record<string, number>;
  /** Cumulative calls by lane. */
  spent: Record<string, number>;
  /** Calls a second by lane, since the sample before; empty when that is unknown. */
  rates: Record<string, number>;
  pending: Record<string, number>;
  lag: Record<string, number>;
}

/** While Redis is down a sample is empty, which the charts show as a gap. */
export function addSample(
  samples: readonly Sample[],
  { at, redis }: AdminStatus,
): readonly Sample[] {
  const atMs = Date.parse(at);
  const previous = samples.at(-1);
  // Replicas' clocks differ a little, and a chart's times must rise.
  if (previous && atMs <= previous.atMs) return samples;
  const lanes = redis?.lanes ?? [];
  const spent = {
    ...Object.fromEntries(lanes.map(({ lane }) => [lane, 0])),
    ...redis?.budget.spent,
  };
  const rates = Object.entries(spent).flatMap(([lane, calls]) => {
    const before = previous?.spent[lane];
    // A wipe starts the counters again.
    if (!previous || before === undefined || calls < before) return [];
    return [[lane, ((calls - before) * 1000) / (atMs - previous.atMs)] as const];
  });
  const sample: Sample = {
    atMs,
    depths: Object.fromEntries(lanes.map(({ lane, depth }) => [lane, depth])),
    spent,
    rates: Object.fromEntries(rates),
    pending: redis ? { games: redis.pending.games } : {},
    lag: redis ? { seconds: redis.pending.flushLagMs / 1000 } : {},
  };
  return [...samples.slice(1 - MAX_SAMPLES), sample];
}
