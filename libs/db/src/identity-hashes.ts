import { createHash } from 'node:crypto';
import type { Game } from '@restat/stats';

/** Equal for nicknames that differ only in letter case or width. */
export function foldNickname(nickname: string): string {
  return nickname.normalize('NFKC').toLowerCase();
}

export function nicknameHash(nickname: string): string {
  return sha256(`nickname:${foldNickname(nickname)}`);
}

/** Bars a name that an erased player once had, from leaderboards alone. */
export function formerNameBar(hash: string): string {
  return `former:${hash}`;
}

/** Equal for rows that `isSameRow` takes for one. It bars a row that may bear a former nickname. */
export function rowHash({ gameId, team, characterCode, damage }: Game): string {
  return sha256(`row:${[gameId, team, characterCode, damage].join()}`);
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}
