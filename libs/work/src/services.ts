import { QUEUE_PREFIX, type Store } from '@restat/db';
import { DelayQueue, RateBudget, WorkQueue } from '@restat/redis-queues';
import type { Config, Log, Role } from '@restat/runtime';
import type { Registry } from 'prom-client';
import type { Feature } from './feature.ts';
import { failed, type Outcome } from './outcome.ts';
import { Verdict } from './verdict.ts';

/**
 * In the order in which they get the budget.
 * - `click`: someone is waiting; `burst`: the same, but their client has two in `click` already.
 * - `live`: players who are streaming, and members of groups.
 * - `import`: what a renewal leaves for later, and the site's own data.
 * - `background`: periodic renewal.
 * - `census`: whatever budget is left.
 */
export const LANES = ['click', 'burst', 'live', 'import', 'background', 'census'] as const;
export type Lane = (typeof LANES)[number];

export function isClick(lane: Lane): boolean {
  return lane === 'click' || lane === 'burst';
}

export const LEADER_KEY = `${QUEUE_PREFIX}leader`;

/** What every feature works with. */
export interface Services {
  config: Config;
  log: Log;
  metrics: Registry;
  features: readonly Feature[];
  store: Store;
  budget: RateBudget;
  verdict: Verdict;
  queue: WorkQueue<Lane, Outcome>;
  /** Job ids, by when they are next due. */
  schedule: DelayQueue;
}

export function createServices(
  { config, log, metrics }: Pick<Role, 'config' | 'log' | 'metrics'>,
  store: Store,
  features: readonly Feature[],
): Services {
  const { redis } = store;
  const budget = new RateBudget(redis, {
    prefix: `${QUEUE_PREFIX}budget`,
    perSecond: config.ER_API_RPS,
  });
  const queue = new WorkQueue(redis, {
    prefix: `${QUEUE_PREFIX}work`,
    lanes: LANES,
    budget,
    abandoned: failed('renewal_abandoned'),
    placesPerClient: 2,
    lowerLanesEvery: 10,
    lastLaneIsSpare: true,
    firstLaneEndsBackoff: true,
  });
  return {
    config,
    log,
    metrics,
    features,
    store,
    budget,
    verdict: new Verdict(redis),
    queue,
    schedule: new DelayQueue(redis, { prefix: `${QUEUE_PREFIX}schedule` }),
  };
}
