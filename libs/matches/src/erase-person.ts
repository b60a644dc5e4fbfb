import { type Database, type ErasedPerson, nicknameHash, rowHash } from '@restat/db';
import { eraseParticipant, type Match, type Participant } from './match.ts';

type Identity = Pick<Participant, 'nickname' | 'userCode' | 'playerIds'>;

/**
 * Erased people whom stored matches may still name. A read asks this before it reads those matches:
 * in the other order, it could miss both the scrubbing and its end.
 */
export async function unscrubbedPeople(db: Database): Promise<ErasedPerson[]> {
  const rows = await db.selectFrom('unscrubbed_people').select('person').execute();
  return rows.map(({ person }) => person);
}

/** A stored player is known by their id, since they may have a barred name in another letter case. */
export function isPerson(person: ErasedPerson, one: Identity): boolean {
  const { playerIds } = one;
  return playerIds.length > 0
    ? playerIds.every((id) => person.playerIds.includes(id))
    : hasBarredName(person, one);
}

function hasBarredName({ hashes }: ErasedPerson, { nickname, userCode }: Identity): boolean {
  return [nickname && nicknameHash(nickname), userCode].some(
    (hash) => hash && hashes.includes(hash),
  );
}

/** Takes a person out of a match. Returns the hashes of the rows that it erased. */
export function erasePerson(match: Match, person: ErasedPerson): string[] {
  const erasedRows: string[] = [];
  for (const participant of match.participants) {
    const { playerIds, game } = participant;
    const named = hasBarredName(person, participant) || person.hashes.includes(rowHash(game));
    participant.playerIds = playerIds.filter((id) => !person.playerIds.includes(id));
    if (!named && participant.playerIds.length === playerIds.length) continue;
    // A row that is also in the history of someone who stays only loses the name.
    if (participant.playerIds.length === 0) eraseParticipant(participant);
    else Object.assign(participant, { nickname: null, userCode: null });
    if (participant.erased) erasedRows.push(rowHash(game));
  }
  if (!match.lobby) match.participants = match.participants.filter(({ erased }) => !erased);
  return erasedRows;
}
