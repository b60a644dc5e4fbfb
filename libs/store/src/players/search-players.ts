import type { Database } from '../postgres/database.ts';
import { searchKey } from './nickname-keys.ts';
import type { Player } from './player-state.ts';
import { PLAYER_COLUMNS } from './recorded.ts';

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
