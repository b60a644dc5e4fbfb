import { censusStatus } from '@restat/census';
import { LRUCache } from 'lru-cache';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { Reply } from '../http/reply.ts';

/** Counting takes a few queries, and anyone may ask. */
const KEPT_MS = 1000;

export function censusRoutes({ services }: Api): Handlers<'census'> {
  const kept = new LRUCache<string, Reply>({
    max: 1,
    ttl: KEPT_MS,
    fetchMethod: async () => new Reply(await censusStatus(services)),
  });
  return { census: () => kept.forceFetch('census') };
}
