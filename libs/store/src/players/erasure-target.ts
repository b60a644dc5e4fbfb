import type { Database } from '../postgres/database.ts';
import { nicknameHash } from './nickname-keys.ts';
import { recordedAlike, recordedIdByUserCode, recordedPlayer } from './recorded.ts';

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
    .selectFrom('game_players')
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
