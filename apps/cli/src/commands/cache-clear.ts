import type { Config } from '@restat/runtime';
import { clearCache } from '@restat/store';
import { withRedis } from '../connect.ts';

export async function cacheClear(config: Config): Promise<void> {
  const removed = await withRedis(config, (redis) => clearCache({ redis }));
  console.log(`Cleared ${removed} cache keys. Queued work and pending games are untouched.`);
}
