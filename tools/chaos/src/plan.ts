import type { Random } from '@restat/simulator';
import { killApi, stopApi } from './faults/api.ts';
import { growBacklog } from './faults/backlog.ts';
import { failOver, switchOver } from './faults/failover.ts';
import { overlap } from './faults/overlap.ts';
import { restartPostgres, silencePostgres } from './faults/postgres.ts';
import {
  emptyCache,
  fillRedis,
  flushScripts,
  restartRedis,
  silenceRedis,
  wipeRedis,
} from './faults/redis.ts';
import { freezeScheduler, killScheduler, stopScheduler } from './faults/scheduler.ts';
import { UPSTREAM_FAULTS } from './faults/upstream.ts';
import { freezeWorker, killWorker, stopWorker } from './faults/worker.ts';
import type { Fault } from './scene.ts';

/** For a site with a single Redis that keeps an append-only file. */
const ON_SINGLE_REDIS = [
  ...[killApi, killWorker, killScheduler, stopApi, stopWorker, stopScheduler, freezeWorker],
  ...[restartRedis, wipeRedis, fillRedis, flushScripts, emptyCache, silenceRedis, growBacklog],
  overlap,
];

/** Only the first two need Sentinel; the others make the sites take about as long. */
const ON_SENTINEL = [
  ...[failOver, switchOver, freezeScheduler, restartPostgres, silencePostgres],
  ...UPSTREAM_FAULTS,
];

export const FAULTS = [...ON_SINGLE_REDIS, ...ON_SENTINEL];

export interface SitePlan {
  withSentinel: boolean;
  faults: Fault[];
}

/** The backlog comes last, since a Redis that restarted after it would replay a gigabyte. */
export function planSites(times: (fault: Fault) => number, random: Random): SitePlan[] {
  return [ON_SINGLE_REDIS, ON_SENTINEL]
    .map((kinds) => ({
      withSentinel: kinds === ON_SENTINEL,
      faults: random
        .shuffle(kinds.flatMap((fault) => Array<Fault>(times(fault)).fill(fault)))
        .sort((a, b) => Number(a === growBacklog) - Number(b === growBacklog)),
    }))
    .filter(({ faults }) => faults.length > 0);
}
