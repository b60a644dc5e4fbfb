import type { Database } from '@restat/db';
import { sql } from 'kysely';

const MAINS = 3;

export interface Main {
  characterCode: number;
  games: number;
}

/** By nickname, the characters that stored players ranked on most in a season. Most played first. */
export async function loadMains(
  db: Database,
  nicknames: string[],
  seasonId: number,
): Promise<Map<string, Main[]>> {
  const { rows } = await sql<{ nickname: string; mains: Main[] }>`
    select nickname, json_agg(main order by games desc, "characterCode") as mains
    from players, lateral (
      select character_code as "characterCode", sum(games) as games from player_picks
      where player_id = players.id and season_id = ${seasonId}
      group by character_code order by games desc, character_code limit ${MAINS}
    ) as main
    where current and nickname = any(${nicknames})
    group by nickname
  `.execute(db);
  return new Map(rows.map(({ nickname, mains }) => [nickname, mains]));
}
