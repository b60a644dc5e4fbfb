import { type Database, foldNickname, nicknameHash } from '@restat/db';
import { recordedAlike, recordedIdByUserCode, recordedPlayer } from '@restat/players';
import { sql } from 'kysely';

export class AmbiguousNickname extends Error {
  constructor(nicknames: string[]) {
    super(`That could be ${nicknames.join(' or ')}. Give the nickname in its exact letter case.`);
  }
}

/** Whom erasing a nickname is about. It errs towards nobody, as a wrong erasure cannot be undone. */
export async function erasureTarget(
  db: Database,
  nickname: string,
): Promise<{ playerId: number | null; userCode?: string }> {
  const alike = await recordedAlike(db, nickname);
  const exact = alike.find((player) => player.nickname === nickname);
  if (exact) return { playerId: exact.id };

  // A second run must not move on to someone in another letter case.
  const hash = nicknameHash(nickname);
  const earlier = await db
    .selectFrom('erasures')
    .select('player_id')
    .where('hash', '=', hash)
    .executeTakeFirst();
  if (earlier) return { playerId: earlier.player_id };
  if (alike.length > 1) throw new AmbiguousNickname(alike.map((player) => player.nickname));
  if (alike[0]) return { playerId: alike[0].id };

  // They may be stored under the name that they had before.
  const seen = await db
    .selectFrom('participants')
    .select(['user_code_hash as userCode', 'started_at'])
    .where('nickname_hash', '=', hash)
    .orderBy('game_id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!seen?.userCode) return { playerId: null };
  const playerId = await recordedIdByUserCode(db, seen.userCode);
  const stored = playerId === null ? null : await recordedPlayer(db, playerId);
  // If they have played under another name since, this one may be somebody else's now.
  if ((stored?.state.lastGameAt ?? 0) > seen.started_at.getTime()) return { playerId: null };
  return { playerId, userCode: seen.userCode };
}

export interface ErasedPlayer {
  id: number;
  nickname: string;
  current: boolean;
}

/**
 * The stored players who are this person. Without a user code, someone who renames or stays away
 * comes back as a new player. Their earlier self is one who shares a seat with them, or who had
 * this name and has no code of their own to be found by.
 */
export async function samePerson(
  db: Database,
  nickname: string,
  playerId: number | null,
): Promise<ErasedPlayer[]> {
  const { rows } = await sql<ErasedPlayer>`
    with recursive same (id) as (
      select id from players where id = ${playerId}
        or not current and user_code is null and folded_nickname = ${foldNickname(nickname)}
      union
      select other.player_id from same
      join player_seats as own on own.player_id = same.id
      join player_seats as other using (game_id, seat)
      join players on players.id = other.player_id
      where players.user_code is null
        or players.user_code = (select user_code from players where id = ${playerId})
    )
    select id, nickname, current from same join players using (id) order by id desc
  `.execute(db);
  return rows;
}
