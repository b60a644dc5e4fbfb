import { type Database, jsonTable } from '@restat/db';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';
import type { CharacterPick } from './character-days.ts';
import { addSums, columns, RATED, type Sums } from './counted.ts';
import type { PickKey } from './tables.ts';

/* The rollup of each stored player's rated games with each character and weapon, by season. */

const SUMS_OF_PICKS: Sums<'player_picks', keyof PickKey | 'player_id' | 'season_id'> = {
  table: 'player_picks',
  keys: columns('player_id', 'season_id', 'character_code', 'weapon_code', 'tier'),
  sums: { games: '1', wins: 'won::integer', earned: 'rp_earned' },
};

export const PLAYER_PICKS: Rollup = {
  per: 'player',
  tables: ['player_picks'],
  async apply(trx, seats, sign) {
    const rated = sql`player_seats join participants using (game_id, seat) where ${seats} and ${sql.raw(RATED)}`;
    await addSums(SUMS_OF_PICKS, rated, sign).execute(trx);
    if (sign > 0) return;
    await sql`
      delete from player_picks
      where games = 0 and player_id in (select player_id from player_seats where ${seats})
    `.execute(trx);
  },
};

/** Fewer games say too little about a player. */
const MIN_BEST_PLAYER_GAMES = 10;

/** A player's edge is that of their games and of this many more that earned the usual. */
const USUAL_GAMES_ADDED = 30;

const BEST_PLAYERS = 10;

export interface BestPlayer {
  nickname: string;
  games: number;
  winRate: number;
  edge: number;
}

/** Best first, and only those above zero. `expected` has the usual RP a game in each tier that counts. */
export async function loadBestPlayers(
  db: Database,
  { characterCode, weaponCode }: CharacterPick,
  seasonId: number,
  expected: readonly { tier: number; earned: number }[],
): Promise<BestPlayer[]> {
  const { rows } = await sql<BestPlayer>`
    select nickname, games, wins::float8 / games as "winRate", edge
    from (
      select player_id, sum(games) as games, sum(wins) as wins,
        sum(picks.earned - games * usual.earned) / (sum(games) + ${USUAL_GAMES_ADDED}) as edge
      from player_picks picks
        join ${jsonTable('usual', expected, { tier: 'smallint', earned: 'float8' })} using (tier)
      where character_code = ${characterCode} and weapon_code = ${weaponCode} and season_id = ${seasonId}
      group by player_id having sum(games) >= ${MIN_BEST_PLAYER_GAMES}
      order by edge desc, player_id
    ) as ranked, lateral (select nickname from players where id = player_id and current limit 1) as named
    where edge > 0 order by edge desc, player_id limit ${BEST_PLAYERS}
  `.execute(db);
  return rows;
}
