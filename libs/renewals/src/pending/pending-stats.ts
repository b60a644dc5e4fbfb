import { keys, type Store } from '@restat/db';

export async function pendingStats({
  pending,
  redis,
}: Store): Promise<{ pages: number; games: number; bytes: number; flushLagMs: number }> {
  const [{ entries, bytes, oldestAgeMs }, games] = await Promise.all([
    pending.stats(),
    redis.zcard(keys.pendingGames),
  ]);
  return { pages: entries, games, bytes, flushLagMs: oldestAgeMs };
}
