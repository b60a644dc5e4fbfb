import type { Database, ErasedPerson, Tables } from '@restat/db';
import type { RawBuilder } from 'kysely';
import type { Duty } from './duty.ts';
import type { JobSubjects } from './job-id.ts';
import type { JobKind } from './job-kinds.ts';
import type { Services } from './services.ts';

/** The parts of one feature, each under the name by which a role finds it. */
export interface Feature {
  /** Run by workers, by the kind that starts a job's id. */
  jobs?: Partial<Record<keyof JobSubjects, JobKind>>;
  /** Run by the leading scheduler, by name. A duty is made anew each time that it is elected. */
  duties?: Record<string, (services: Services) => Duty>;
  /** Kept by every write of a match, and worked out anew by a rebuild. */
  rollups?: Rollup[];
  erase?: {
    /** What `remove` would take away, for the operator to read first. */
    describe?(services: Services, person: ErasedPerson): Promise<string[]>;
    /** Must be quick, and safe to repeat. Rows that refer to the player have gone with the player. */
    remove(services: Services, person: ErasedPerson): Promise<void>;
  };
  /** Asked before the census deletes matches. While it gives a reason, they stay. */
  holdsBack?(services: Services, matches: readonly MatchToPrune[]): string | null;
  /** What a backup holds, each table after those that it refers to. */
  tables?: (keyof Tables)[];
}

/** A match that the census is about to delete. */
export interface MatchToPrune {
  gameId: number;
  startedAt: Date;
}

/** Tables that can be worked out from the participants, with a `day` or a `player_id` in each key. */
export interface Rollup {
  per: 'day' | 'player';
  tables: (keyof Tables)[];
  /**
   * Adds some rows or, with a sign of -1, takes them off. `rows` is a condition on `participants`
   * for a rollup per day, and on `player_seats` for one per player.
   */
  apply(trx: Database, rows: RawBuilder<boolean>, sign: 1 | -1): Promise<void>;
}

export function rollupsOf(features: readonly Feature[]): Rollup[] {
  return features.flatMap(({ rollups = [] }) => rollups);
}
