import { type JobSubjects, splitJobId } from './job-id.ts';
import type { Outcome } from './outcome.ts';
import type { Lane, Services } from './services.ts';
import type { Work } from './work.ts';

export interface JobKind {
  /** For the operator. A job that is `ofPlayer` is given the player's nickname. */
  title(subject: string): string;
  /** Its subject begins with a player's id, and it is dropped when they are erased. */
  ofPlayer?: true;
  /** "again" puts the job back at the end of its lane. */
  run(work: Work, subject: string): Promise<Outcome | 'again' | void>;
  /** The lane that it joins when the schedule says that it is due; `import` by default. */
  dueLane?: Lane;
  /** For periodic work: how long after it came due it is due again. */
  repeatMs?(services: Services, subject: string): Promise<number> | number;
}

/** During an upgrade, an id may be of a kind that this version does not know. */
export function jobKindOf({ features }: Services, id: string): JobKind | undefined {
  const { kind } = splitJobId(id);
  return features.flatMap(({ jobs = {} }) => jobs[kind as keyof JobSubjects] ?? [])[0];
}

export function playerIdOf(services: Services, id: string): number | undefined {
  return jobKindOf(services, id)?.ofPlayer && parseInt(splitJobId(id).subject);
}

/** A job in the operator's words. A player's number stands in while their name cannot be read. */
export function jobTitle(
  services: Services,
  id: string,
  nicknameOf: (playerId: number) => string | undefined,
): string {
  const playerId = playerIdOf(services, id);
  const subject = playerId
    ? (nicknameOf(playerId) ?? `player ${playerId}`)
    : splitJobId(id).subject;
  return jobKindOf(services, id)?.title(subject) ?? id;
}
