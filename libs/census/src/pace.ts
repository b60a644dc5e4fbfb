import { CACHE_PREFIX } from '@restat/db';
import type { Config } from '@restat/runtime';
import { MINUTE_MS } from '@restat/stats';
import { shareMs } from '@restat/work';

/** The longest game seen lasted 27 minutes. One that still lacks rows by then is read again later. */
export const READ_AFTER_MS = 30 * MINUTE_MS;

/** Exists while the scout has nothing to look for. */
export const SCOUT_RESTS_KEY = `${CACHE_PREFIX}census:scout-rests`;

export function censusIsOn({ CENSUS, PERIODIC_RENEWAL }: Config): boolean {
  return CENSUS && PERIODIC_RENEWAL;
}

/** The pause between calls that only ask whether there is anything new: a minute on a personal key. */
export function idleMs(config: Config): number {
  return Math.ceil(Math.max(2000, shareMs(config, 'idleCensus')));
}

export function maxBytes({ CENSUS_MAX_GB }: Config): number {
  return Math.round(CENSUS_MAX_GB * 1e9);
}
