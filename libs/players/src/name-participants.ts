import type { Database } from '@restat/db';
import { contains } from '@restat/stats';
import { holdersOf, type Person } from './holders.ts';

export interface Name {
  /** Null for someone who was erased, or whose name we do not know. */
  nickname: string | null;
  /** The nickname is known to be somebody else's now, so it must not link to a profile. */
  nicknameReassigned: boolean;
}

export type Nameable = Required<Person> & { gameId: number };

/** What to call each of these people. A stored player has today's nickname, never a former one. */
export async function nameParticipants(db: Database, people: readonly Nameable[]): Promise<Name[]> {
  const players = await holdersOf(db, people);
  const byId = new Map(players.map((player) => [player.id, player]));
  const byCode = new Map(players.toReversed().map((player) => [player.userCode, player]));
  const byName = new Map(
    players.filter(({ current }) => current).map((one) => [one.nickname, one]),
  );

  return people.map(({ gameId, nickname, userCode, playerIds }) => {
    const stored =
      byId.get(Math.max(...playerIds)) ?? (userCode ? byCode.get(userCode) : undefined);
    if (stored)
      return { nickname: stored.current ? stored.nickname : null, nicknameReassigned: false };
    // The name's holder is someone else if they have another code, or lack a game that they would have.
    const holder = nickname === null ? undefined : byName.get(nickname);
    const nicknameReassigned =
      holder !== undefined &&
      (Boolean(userCode && holder.userCode) || contains(holder.coverage ?? [], gameId));
    return { nickname, nicknameReassigned };
  });
}
