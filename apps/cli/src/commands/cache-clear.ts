import { clearCache } from '@restat/db';
import type { Config } from '@restat/runtime';
import { withRedis } from '../connect.ts';

export async function cacheClear(config: Config): Promise<void> {
  const removed = await withRedis(config, (redis) => clearCache({ redis }));
  console.log(`Cleared ${removed} cache keys. Queued work and pending games are untouched.`);
}
