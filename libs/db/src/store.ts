import { Channel, PendingSet } from '@restat/redis-queues';
import type { Redis } from 'ioredis';
import { Cache } from './cache.ts';
import type { Database } from './database.ts';
import { keys } from './keys.ts';

/** Tells every API replica what to look at again. Carries no state, so a lost one costs only time. */
export type StoreEvent = { playerId: number } | { jobId: string } | { documents: true };

export interface Store {
  redis: Redis;
  db: Database;
  /** For slow queries, so that they cannot hold up or break a visitor's. */
  analytics: Database;
  pending: PendingSet;
  events: Channel<StoreEvent>;
  cache: Cache;
}

/** The replies and pages of about three thousand players. */
const CACHE_BYTES = 128 * 2 ** 20;

export function createStore(
  redis: Redis,
  db: Database,
  analytics = db,
  cacheBytes = CACHE_BYTES,
): Store {
  return {
    redis,
    db,
    analytics,
    pending: new PendingSet(redis, { prefix: keys.pending }),
    events: new Channel(redis, keys.events),
    cache: new Cache(cacheBytes),
  };
}
