import type { Redis } from 'ioredis';
import prelude from '../prelude.lua?raw';
import { defineScript } from '../script.ts';
import slots from './slots.lua?raw';
import statsSource from './stats.lua?raw';
import throttledSource from './throttled.lua?raw';

const statsScript = defineScript(statsSource, [prelude, slots]);
const throttledScript = defineScript(throttledSource, [prelude, slots]);

const MIN_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 300_000;

export interface BudgetStats {
  /** The current pace: the configured one, or less after throttling. */
  perSecond: number;
  pausedForMs: number;
  throttles: number;
  /** Calls so far, by lane. A lane that has made none is absent. */
  spent: Record<string, number>;
}

/** A limit on outside calls that all workers share. A `WorkQueue` hands out its slots. */
export class RateBudget {
  readonly key: string;
  readonly perSecond: number;
  readonly #redis: Redis;

  constructor(redis: Redis, { prefix, perSecond }: { prefix: string; perSecond: number }) {
    if (!(perSecond > 0 && Number.isFinite(perSecond))) {
      throw new RangeError(`A budget needs a positive rate, not ${perSecond}`);
    }
    this.key = `${prefix}:state`;
    this.perSecond = perSecond;
    this.#redis = redis;
  }

  /** Pauses all workers, for 1 s to 5 min, and lowers the pace. */
  async throttled(retryAfterMs?: number): Promise<void> {
    const pauseMs = Math.min(Math.max(retryAfterMs || 0, MIN_PAUSE_MS), MAX_PAUSE_MS);
    await throttledScript.run(this.#redis, [this.key], [this.perSecond, pauseMs]);
  }

  async stats(): Promise<BudgetStats> {
    const reply = await statsScript.run(this.#redis, [this.key], [this.perSecond]);
    return JSON.parse(reply as string) as BudgetStats;
  }
}
