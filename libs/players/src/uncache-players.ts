import { keys, type Store } from '@restat/db';

/** Call after changing players in Postgres by any way other than their own pending entries. */
export async function uncachePlayers(
  { redis, events }: Store,
  playerIds: readonly number[],
): Promise<void> {
  if (playerIds.length === 0) return;
  await redis.unlink(playerIds.map(keys.games));
  await Promise.all([...new Set(playerIds)].map((playerId) => events.publish({ playerId })));
}

export function uncachePlayer(store: Store, playerId: number): Promise<void> {
  return uncachePlayers(store, [playerId]);
}
