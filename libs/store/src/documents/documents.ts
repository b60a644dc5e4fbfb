import { randomUUID } from 'node:crypto';
import type { Names, Season, TierName } from '@restat/stats';
import type { Database } from '../postgres/database.ts';

export interface StoredLeaderboard {
  seasonId: number;
  refreshedAt: string;
  cutoffs: { tier: TierName; rp: number }[];
  players: { nickname: string; rank: number; rp: number }[];
}

export interface DocumentTypes {
  seasons: Season[];
  'names:en': Names;
  'names:ko': Names;
  leaderboard: StoredLeaderboard;
}
type Name = keyof DocumentTypes;

export async function readDocument<N extends Name>(
  db: Database,
  name: N,
): Promise<DocumentTypes[N] | undefined> {
  const row = await db
    .selectFrom('documents')
    .select('value')
    .where('name', '=', name)
    .executeTakeFirst();
  return row?.value as DocumentTypes[N] | undefined;
}

export async function writeDocument<N extends Name>(
  db: Database,
  name: N,
  document: DocumentTypes[N],
): Promise<void> {
  const columns = { version: randomUUID(), value: JSON.stringify(document) };
  await db
    .insertInto('documents')
    .values({ name, ...columns })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(columns))
    .execute();
}

/** A process's copy of the documents, which stays readable while Postgres is down. */
export class Documents {
  readonly #held = new Map<string, { version: string; value: unknown }>();

  constructor(private readonly db: Database) {}

  /** The same object until the document changes. */
  get<N extends Name>(name: N): DocumentTypes[N] | undefined {
    return this.#held.get(name)?.value as DocumentTypes[N] | undefined;
  }

  version(name: Name): string | undefined {
    return this.#held.get(name)?.version;
  }

  async refresh(): Promise<void> {
    const versions = ['', ...[...this.#held.values()].map(({ version }) => version)];
    const changed = await this.db
      .selectFrom('documents')
      .selectAll()
      .where('version', 'not in', versions)
      .execute();
    for (const document of changed) this.#held.set(document.name, document);
  }
}
