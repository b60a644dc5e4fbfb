import { CACHE_PREFIX, keys } from '../keys.ts';
import type { Store } from '../store.ts';

/** Resolves to the number of keys removed. Pending games are not in the cache. */
export async function clearCache({ redis }: Pick<Store, 'redis'>): Promise<number> {
  let removed = 0;
  for await (const found of redis.scanStream({
    match: `${CACHE_PREFIX}*`,
    count: 500,
  }) as AsyncIterable<string[]>) {
    if (found.length > 0) removed += await redis.unlink(found);
  }
  return removed;
}

/** Call after changing a player in Postgres by any way other than a pending entry. */
export async function uncachePlayer({ redis, events }: Store, playerId: number): Promise<void> {
  await redis.unlink(keys.games(playerId));
  await events.publish({ playerId });
}
