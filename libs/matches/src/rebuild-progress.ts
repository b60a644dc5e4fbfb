import { type Database, readDocument } from '@restat/db';
import { type TierTable, tierTable } from '@restat/stats';

export const REBUILD_STAGES = ['matches', 'histories', 'days'] as const;
export type RebuildStage = (typeof REBUILD_STAGES)[number];

/** How far a rebuild has come. It is stored with each step, so any process can take the next. */
export interface RebuildProgress {
  stage: RebuildStage;
  /** The last game id, player id or day (since 1970) that the stage has done. */
  after: number;
  /** Of the stage's matches, players or days; `total` as it was at the stage's start. */
  done: number;
  total: number;
}

export interface Rebuild {
  /** The lines by which stored participants have their tiers, or are being given them. */
  tiers: TierTable;
  running: RebuildProgress | null;
}

declare module '@restat/db' {
  interface DocumentTypes {
    rebuild: Rebuild;
  }
}

export async function storedTiers(db: Database): Promise<TierTable> {
  return (await readDocument(db, 'rebuild'))?.tiers ?? tierTable();
}
