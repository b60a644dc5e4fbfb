import { censusStatus } from '@restat/census';
import type { Api } from '../api.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { keptReply } from '../http/reply.ts';

/** Counting takes a few queries, and anyone may ask. */
const KEPT_MS = 1000;

export function censusRoutes({ services }: Api): Handlers<'census'> {
  return {
    census: () =>
      keptReply(services.store.cache, ['census'], { keptMs: KEPT_MS }, () =>
        censusStatus(services),
      ),
  };
}
