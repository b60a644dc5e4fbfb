import type { Database } from '@restat/store';
import { sql } from 'kysely';

/** Players with ids from `firstId`, named `<prefix><id>`, who each have `games` games. */
export interface Cohort {
  prefix: string;
  firstId: number;
  players: number;
  games: number;
}

/** Each id owns this many game ids, so cohorts never share a game. */
const GAME_IDS_PER_PLAYER = 10_000;

/** The game that a cohort's player, counted from 0, played in a round. Trios play together. */
export function gameIdOf({ firstId, players }: Cohort, player: number, round: number): number {
  return firstId * GAME_IDS_PER_PLAYER + round * players + Math.floor(player / 3);
}

/** Players who were just renewed and whose histories are complete. */
export async function insertPlayers(db: Database, cohort: Cohort): Promise<void> {
  const { prefix, firstId, players, games } = cohort;
  await sql`
    insert into players (id, nickname, folded_nickname, search_key, user_code, state)
    select id, nickname, lower(nickname), lower(nickname), md5(nickname), jsonb_build_object(
      'token', jsonb_build_object('at', now_ms, 'value', repeat(md5(nickname), 2)),
      'userCode', md5(nickname),
      'renewal', jsonb_build_object('at', now_ms, 'newGames', 0, 'noRecentGames', false, 'ids',
        array(select newest - back * ${players}::int
          from generate_series(0, ${Math.min(10, games) - 1}::int) back)),
      'coverage', jsonb_build_array(jsonb_build_array(0, newest)),
      'lastGameAt', now_ms - (random() * 30 * 86400000)::bigint)
    from (
      select ${firstId}::bigint + player as id,
        ${prefix}::text || (${firstId}::bigint + player) as nickname,
        ${gameIdOf(cohort, 0, games - 1)}::bigint + player / 3 as newest,
        (extract(epoch from now()) * 1000)::bigint as now_ms
      from generate_series(0, ${players - 1}::int) player
    ) named
  `.execute(db);
}

/**
 * Typed columns only, over the last 90 days and in order of time, so that one player's rows lie
 * far apart. 85 characters with up to two weapons each, the popular ones and the low tiers more
 * often; 60% ranked, 30% normal, 10% Cobalt.
 */
export async function insertGames(db: Database, cohort: Cohort, seasonId: number): Promise<void> {
  const { firstId, players, games } = cohort;
  await sql`
    insert into player_games (player_id, game_id, started_at, duration_seconds, season_id, team,
      character_code, character_level, weapon_code, placement, kills, deaths, assists, team_kills,
      damage, rp_change, rp_after, won, escaped, gave_up, bot, mode, equipment, tier)
    select ${firstId}::bigint + player, game_id,
      now() - interval '90 days' * (1 - (round + player / 3 * 3 / ${players}::float8) / ${games}::int),
      1500 - placement * 120, case when kind < 6 then ${seasonId}::int else 0 end, 1 + shared % 7,
      hero, 20 - placement, 1 + (hero * 7 + (own % 5 = 0 and hero % 3 = 0)::int) % 24, placement,
      own % 9, own % 4, own % 11, shared % 23, 3000 + own % 25000,
      case when kind < 6 then 90 - placement * 20 end,
      case when kind < 6 then 300 + tier * 1050 + own % 300 end,
      placement = 1, false, false, false,
      case when kind < 6 then 'ranked' when kind < 9 then 'normal' else 'cobalt' end,
      '[0,101405,5,1,202412,4,2,201409,4,3,203411,5,4,204410,4]'::json,
      case when kind < 6 then tier else -1 end
    from (
      select *, shared % 10 as kind, 1 + shared / 10 % case when shared % 10 = 9 then 2 else 8 end as placement,
        1 + (own % 1000) * (own % 1000) * 85 / 1000000 as hero,
        (player % 100) * (player % 100 + 100) * 8 / 20000 as tier
      from (
        select round, player, game_id, hashint8(game_id) & 2147483647 as shared,
          hashint8(game_id * 3 + player % 3) & 2147483647 as own
        from (
          select round, player, ${gameIdOf(cohort, 0, 0)}::bigint + round * ${players}::int + player / 3 as game_id
          from generate_series(0, ${games - 1}::int) round,
            lateral generate_series(round * 0, ${players - 1}::int) player
        ) seats
        offset 0 -- Keeps the planner from hashing again at every use.
      ) hashed
    ) drawn
  `.execute(db);
}
