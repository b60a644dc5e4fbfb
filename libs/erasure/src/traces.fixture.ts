import type { Store } from '@restat/db';
import { sql } from 'kysely';

/** The tables and Redis keys in which the pattern is found. */
export async function tracesOf(
  { store: { db, redis } }: { store: Store },
  pattern: RegExp,
): Promise<string[]> {
  const found: string[] = [];
  for (const { name } of await db.introspection.getTables()) {
    const { rows } = await sql<object>`select * from ${sql.table(name)}`.execute(db);
    if (pattern.test(JSON.stringify(rows.map(Object.values)))) found.push(name);
  }
  const read: Record<string, (key: string) => Promise<unknown>> = {
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    list: (key) => redis.lrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    zset: (key) => redis.zrange(key, 0, '-1'),
  };
  for (const key of await redis.keys('*'))
    if (pattern.test(JSON.stringify([key, await read[await redis.type(key)]?.(key)])))
      found.push(key);
  return found;
}
