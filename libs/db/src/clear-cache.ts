import { CACHE_PREFIX } from './keys.ts';
import type { Store } from './store.ts';

/** Resolves to the number of keys removed. Pending games are not in the cache. */
export function clearCache({ redis }: Pick<Store, 'redis'>): Promise<number> {
  return removeKeys(redis, CACHE_PREFIX);
}

export async function removeKeys(redis: Store['redis'], prefix: string): Promise<number> {
  let removed = 0;
  for await (const found of redis.scanStream({
    match: `${prefix}*`,
    count: 500,
  }) as AsyncIterable<string[]>) {
    if (found.length > 0) removed += await redis.unlink(found);
  }
  return removed;
}
