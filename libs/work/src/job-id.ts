/** Each kind of job, with what follows the kind in its ids. A library adds its own kinds. */
export interface JobSubjects {
  probe: [];
  renewal: [playerId: number];
  lookup: [nickname: string];
}

/** The same in the work queue and in the schedule. A renewal's is just the player's id. */
export function jobId<Kind extends keyof JobSubjects>(
  kind: Kind,
  ...subject: JobSubjects[Kind]
): string {
  return [...(kind === 'renewal' ? [] : [kind]), ...subject].join(':');
}

export function renewalId(playerId: number): string {
  return jobId('renewal', playerId);
}

/** `subject` is all that follows the kind, as text. */
export function splitJobId(id: string): { kind: string; subject: string } {
  const [kind = '', ...subject] = id.split(':');
  return /^\d+$/.test(id) ? { kind: 'renewal', subject: id } : { kind, subject: subject.join(':') };
}
