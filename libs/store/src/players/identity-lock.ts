import { sql } from 'kysely';
import type { Database } from '../postgres/database.ts';

/**
 * A transaction that writes nicknames. They take turns, so that a nickname has one owner and
 * nothing stores a name while it is being erased.
 */
export function withIdentityLock<T>(db: Database, work: (trx: Database) => Promise<T>): Promise<T> {
  return db.transaction().execute(async (trx) => {
    await sql`select pg_advisory_xact_lock(hashtext('restat:identity'))`.execute(trx);
    return work(trx);
  });
}

/** Those of the given nickname and user code hashes that were erased. */
export async function erasedAmong(
  db: Database,
  hashes: (string | null)[],
): Promise<Set<string | null>> {
  const rows = await db
    .selectFrom('erasures')
    .select('hash')
    .where(sql<boolean>`hash = any(${hashes})`)
    .execute();
  return new Set(rows.map(({ hash }) => hash));
}
