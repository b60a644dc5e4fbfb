import { type ProblemCode, PROBLEMS } from '@restat/contracts';

export interface Renewed {
  status: 'renewed';
  playerId: number;
  nickname: string;
  newGames: number;
  importing?: true;
  noRecentGames: boolean;
  at: number;
}

/** How a job ended. Only a renewal or a lookup ends as `renewed`. */
export type Outcome = Renewed | { status: 'done' } | Failed;

export interface Failed {
  status: 'failed';
  reason: ProblemCode;
  /** For the operator only. */
  detail?: string;
}

export function failed(reason: ProblemCode, detail?: string): Failed {
  return { status: 'failed', reason, detail };
}

export function describeFailure({ reason, detail }: Failed): string {
  return `${PROBLEMS[reason].title}${detail ? ` (${detail})` : ''}.`;
}
