import { randomUUID } from 'node:crypto';
import type { Language } from '@restat/languages';
import type { Glossary, Names, PictureIndex, Season } from '@restat/stats';
import type { Database } from './database.ts';

export interface BoardEntry {
  nickname: string;
  rank: number;
  rp: number;
}

/** One season's boards. What 0.1.0 stored has no `rps` and no `servers`. */
export interface StoredLeaderboard {
  seasonId: number;
  refreshedAt: string;
  /** The world's board. */
  players: BoardEntry[];
  /** Every RP on a board, erased players' too, for its cut-offs. */
  rps?: number[];
  servers?: { code: number; players: BoardEntry[]; rps: number[] }[];
}

/** The newest boards, or a finished season's by its id. */
export type LeaderboardName = 'leaderboard' | `leaderboard:${number}`;

/** By name. A library adds those that only it reads. */
export interface DocumentTypes
  extends Record<`names:${Language}`, Names>, Record<`glossary:${Language}`, Glossary> {
  seasons: Season[];
  leaderboard: StoredLeaderboard;
  [past: `leaderboard:${number}`]: StoredLeaderboard;
  pictures: PictureIndex;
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
  #changes = 0;

  constructor(private readonly db: Database) {}

  /** The same object until the document changes. */
  get<N extends Name>(name: N): DocumentTypes[N] | undefined {
    return this.#held.get(name)?.value as DocumentTypes[N] | undefined;
  }

  version(name: Name): string | undefined {
    return this.#held.get(name)?.version;
  }

  /** Grows whenever any document changes. */
  get changes(): number {
    return this.#changes;
  }

  /** The language to read the game's names in: English, until those of this one are fetched. */
  namesLanguage(wanted: Language): Language {
    return this.#held.has(`names:${wanted}`) ? wanted : 'en';
  }

  async refresh(): Promise<void> {
    const versions = ['', ...[...this.#held.values()].map(({ version }) => version)];
    const changed = await this.db
      .selectFrom('documents')
      .selectAll()
      .where('version', 'not in', versions)
      .execute();
    for (const document of changed) this.#held.set(document.name, document);
    this.#changes += changed.length;
  }
}
