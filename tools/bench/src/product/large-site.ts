import type { Database } from '@restat/store';
import { sql } from 'kysely';
import { type Cohort, insertGames, insertPlayers } from './population.ts';

export type LargeSite = Record<'casual' | 'keen' | 'veteran', Cohort>;

/** The whole roster of every game whose id is a multiple of this has been fetched. */
export const FETCHED_EVERY = 101;

/** Puts game ids above the simulator's. */
const FIRST_ID = 100_000;

/** 50 games a player: most have 22, a tenth 302, and one has 10,000. */
export function largeSite(players: number): LargeSite {
  const keen = players / 10;
  return {
    casual: { prefix: 'Casual', firstId: FIRST_ID, players: players - keen, games: 22 },
    keen: { prefix: 'Keen', firstId: FIRST_ID + players - keen, players: keen, games: 302 },
    veteran: { prefix: 'Veteran', firstId: FIRST_ID + players, players: 1, games: 10_000 },
  };
}

export async function loadSite(db: Database, site: LargeSite, seasonId: number): Promise<void> {
  await db.connection().execute(async (session) => {
    await sql`set work_mem = '512MB'; set maintenance_work_mem = '512MB'`.execute(session);
    await withoutIndexes(session, async () => {
      for (const cohort of Object.values(site)) {
        await insertPlayers(session, cohort);
        await insertGames(session, cohort, seasonId);
      }
      await insertRosters(session);
    });
    await sql`vacuum analyze`.execute(session);
    await sql`reset work_mem`.execute(session);
  });
}

/** Building an index afterwards is several times quicker than keeping it up. */
async function withoutIndexes(db: Database, load: () => Promise<void>): Promise<void> {
  const { rows } = await sql<{ drop: string; create: string }>`
    select
      case when conname is null then format('drop index %s', indexrelid::regclass)
        else format('alter table %s drop constraint %I', indrelid::regclass, conname) end as drop,
      case when conname is null then pg_get_indexdef(indexrelid)
        else format('alter table %s add %s', indrelid::regclass, pg_get_constraintdef(c.oid)) end as create
    from pg_index left join pg_constraint c on conindid = indexrelid
    where indrelid in ('player_games'::regclass, 'game_players'::regclass)
  `.execute(db);
  for (const index of rows) await sql.raw(index.drop).execute(db);
  // The rollup's trigger looks each row up by index. Loaded rows have no copies, so a sum will do.
  await sql`alter table player_games disable trigger user`.execute(db);
  await load();
  await sql`
    alter table player_games enable trigger user;
    insert into character_days
    select mode, (started_at at time zone 'UTC')::date, tier, character_code, weapon_code, count(*),
      count(*) filter (where won), count(*) filter (where placement <= 3), sum(placement), sum(damage)
    from player_games group by 1, 2, 3, 4, 5 order by 1, 2, 3, 4, 5
  `.execute(db);
  for (const index of rows) await sql.raw(index.create).execute(db);
}

/** The stored players' team, and seven teams of strangers. */
async function insertRosters(db: Database): Promise<void> {
  await sql`
    insert into game_players (game_id, started_at, duration_seconds, season_id, team,
      character_code, character_level, weapon_code, placement, kills, deaths, assists, team_kills,
      damage, rp_change, rp_after, won, escaped, gave_up, bot, mode, equipment,
      seat, nickname, nickname_hash, user_code_hash)
    select game_id, started_at, duration_seconds, season_id, 1 + (team - 1 + other) % 8,
      character_code, character_level, weapon_code, 1 + (placement - 1 + other) % 8, kills, deaths,
      assists, team_kills, damage + other, rp_change, rp_after, won and other = 0, escaped, gave_up,
      bot, mode, equipment,
      other * 3 + player_id % 3, name, md5(name), md5(name || 'code')
    from player_games join players on id = player_id, generate_series(0, 7) other,
      lateral (select case when other = 0 then nickname
        else 'Guest' || (game_id * 24 + other * 3 + player_id % 3) % 999983 end as name) named
    where game_id % ${FETCHED_EVERY}::int = 0
  `.execute(db);
  await sql`
    insert into games (game_id, final, fetched_at)
    select distinct game_id, true, now() from game_players
  `.execute(db);
}
