import type { Redis } from 'ioredis';
import { every } from './every.ts';

const KEY = 'restat:queue:processes';
const BEAT_MS = 3000;
const GONE_AFTER_MS = 10_000;

export interface Presence {
  role: string;
  name: string;
  startedAt: string;
  residentBytes: number;
}

/** Lists this process for the operator console until it stops or falls silent. */
export function announce(
  redis: Redis,
  { role, name }: Pick<Presence, 'role' | 'name'>,
): () => Promise<void> {
  const startedAt = new Date().toISOString();
  const beat = (): Promise<number> => {
    const presence: Presence = { role, name, startedAt, residentBytes: process.memoryUsage.rss() };
    return redis.hset(KEY, name, JSON.stringify({ presence, seenAt: Date.now() }));
  };
  // The connection reports its own outages.
  const ignore = (): void => {};
  const loop = every(BEAT_MS, beat, ignore);
  listProcesses(redis).catch(ignore);
  return async () => {
    await loop.stop();
    await redis.hdel(KEY, name).catch(ignore);
  };
}

/** Also forgets the processes that fell silent. */
export async function listProcesses(redis: Redis): Promise<Presence[]> {
  const present: Presence[] = [];
  for (const text of await redis.hvals(KEY)) {
    const { presence, seenAt } = JSON.parse(text) as { presence: Presence; seenAt: number };
    if (Date.now() - seenAt < GONE_AFTER_MS) present.push(presence);
    else await redis.hdel(KEY, presence.name);
  }
  return present.sort((a, b) => a.role.localeCompare(b.role) || a.name.localeCompare(b.name));
}
