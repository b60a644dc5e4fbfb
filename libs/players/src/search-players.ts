import type { Database } from '@restat/db';
import { disassemble } from 'es-hangul';
import type { Player } from './player-state.ts';
import { PLAYER_COLUMNS } from './recorded.ts';

/**
 * Hangul as the keys that type it, so that what an IME shows on the way to a name is a prefix of
 * it: 갑 (ㄱㅏㅂ) leads to 가방 (ㄱㅏㅂㅏㅇ). Folding comes second, as it would join letters up again.
 */
export function searchKey(nickname: string): string {
  return disassemble(nickname).normalize('NFKD').toLowerCase();
}

/** Players whose nickname starts like `typed`, in dictionary order. */
export async function searchPlayers(db: Database, typed: string, limit: number): Promise<Player[]> {
  const prefix = searchKey(typed);
  return db
    .selectFrom('players')
    .select(PLAYER_COLUMNS)
    .where('current', '=', true)
    .where('search_key', '>=', prefix)
    .where('search_key', '<', `${prefix}\u{10ffff}`)
    .orderBy('search_key')
    .limit(limit)
    .execute();
}
