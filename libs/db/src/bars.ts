import { sql } from 'kysely';
import type { Database } from './database.ts';
import { nicknameHash } from './identity-hashes.ts';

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

export async function isErased(db: Database, nickname: string): Promise<boolean> {
  return (await notErased(db, [nickname])).length === 0;
}

export async function notErased(db: Database, nicknames: string[]): Promise<string[]> {
  if (nicknames.length === 0) return [];
  const erased = await erasedAmong(db, nicknames.map(nicknameHash));
  return nicknames.filter((nickname) => !erased.has(nicknameHash(nickname)));
}

/** What someone who is being erased is known by. */
export interface ErasedPerson {
  playerIds: number[];
  /** The bars on their nicknames, their user code and their rows. */
  hashes: string[];
}
