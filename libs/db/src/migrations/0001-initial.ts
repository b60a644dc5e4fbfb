import { type Migration, sql } from 'kysely';

const GAME_COLUMNS = `
  game_id bigint not null,
  started_at timestamptz not null,
  duration_seconds integer not null,
  season_id integer not null,
  team integer not null,
  character_code integer not null,
  character_level integer not null,
  weapon_code integer not null,
  placement integer not null,
  kills integer not null,
  deaths integer not null,
  assists integer not null,
  team_kills integer not null,
  damage integer not null,
  rp_change integer,
  rp_after integer,
  won boolean not null,
  escaped boolean not null,
  gave_up boolean not null,
  bot boolean not null,
  mode text not null,
  equipment json not null -- [slot, code, grade, slot, code, grade, ...]
`;

const SCHEMA = `
-- Whether this database holds demo or real data. One row.
create table source (source text not null);
create unique index on source ((true));

create table players (
  id bigint primary key,
  nickname text not null,
  current boolean not null default true, -- false once someone else has the nickname
  folded_nickname text not null,
  search_key text collate "C" not null,
  user_code text, -- a hash of it
  state jsonb not null -- token, coverage and times; see PlayerState
) with (fillfactor = 70);
create unique index on players (nickname) where current;
create index on players (folded_nickname) where current;
create index on players (search_key) where current;
create index on players (user_code) where user_code is not null;

create table player_games (
  player_id bigint not null,
  ${GAME_COLUMNS},
  tier smallint not null, -- before the game: 0 Iron to 7 Mythril; -1 when there is none
  raw jsonb compression lz4, -- the game's own row, less nicknames and account ids
  primary key (player_id, game_id)
);
create index on player_games (game_id);

create table character_days (
  mode text not null,
  day date not null,
  tier smallint not null,
  character_code integer not null,
  weapon_code integer not null,
  games integer not null,
  wins integer not null,
  top3 integer not null,
  placement_sum bigint not null,
  damage_sum bigint not null,
  primary key (mode, day, tier, character_code, weapon_code)
) with (fillfactor = 80);

-- Triggers see exactly the rows that were inserted or deleted, so the totals cannot drift. Someone
-- renamed without a userCode has their rows under two players: only the first copy to come and the
-- last to go count. The plan is kept, so it must not be the scan that suits an empty table.
create function roll_up_characters() returns trigger language plpgsql set enable_seqscan = off set jit = off as $$
declare
  sign integer := case tg_op when 'INSERT' then 1 else -1 end;
begin
  insert into character_days as total
  select mode, (started_at at time zone 'UTC')::date, tier, character_code, weapon_code,
    sign * count(*), sign * count(*) filter (where won), sign * count(*) filter (where placement <= 3),
    sign * sum(placement), sign * sum(damage)
  from (
    select *, count(*) over same as copies, row_number() over same as copy
    from changed where not bot window same as (partition by game_id, team, character_code, damage)
  ) as one
  where copy = 1 and greatest(sign, 0) * copies = (
    select count(*) from player_games as stored
    where stored.game_id = one.game_id and not stored.bot
      and (stored.team, stored.character_code, stored.damage) = (one.team, one.character_code, one.damage)
  )
  group by 1, 2, 3, 4, 5 order by 1, 2, 3, 4, 5
  on conflict (mode, day, tier, character_code, weapon_code) do update set
    games = total.games + excluded.games,
    wins = total.wins + excluded.wins,
    top3 = total.top3 + excluded.top3,
    placement_sum = total.placement_sum + excluded.placement_sum,
    damage_sum = total.damage_sum + excluded.damage_sum;
  return null;
end $$;
create trigger roll_up_inserts after insert on player_games
  referencing new table as changed for each statement execute function roll_up_characters();
create trigger roll_up_deletes after delete on player_games
  referencing old table as changed for each statement execute function roll_up_characters();

-- Rows that could not be read, or that Postgres rejected.
create table set_aside_rows (
  id bigint generated always as identity primary key,
  player_id bigint not null references players on delete cascade,
  game_id bigint not null, -- negative when even that was unreadable
  reason text not null,
  raw text not null,
  created_at timestamptz not null default now(),
  unique (player_id, game_id)
);

-- Games whose page was opened, with everyone who took part.
create table games (
  game_id bigint primary key,
  final boolean not null,
  fetched_at timestamptz not null,
  found boolean not null default true
);
create table game_players (
  ${GAME_COLUMNS},
  seat integer not null,
  nickname text,
  nickname_hash text,
  user_code_hash text,
  primary key (game_id, seat)
);
create index on game_players (nickname_hash);
create index on game_players (user_code_hash) where user_code_hash is not null;

-- The leaderboard, seasons and names, each replaced as a whole.
create table documents (name text primary key, version text not null, value jsonb not null);

-- Hashes of the nicknames and user codes that must never be stored again.
create table erasures (hash text primary key, player_id bigint);

create table channels (
  name text primary key,
  player_id bigint not null references players on delete cascade,
  key_hash text not null,
  created_at timestamptz not null default now()
);
create index on channels (player_id);

create table overlays (
  id bigint generated always as identity primary key,
  token_hash text not null unique,
  player_id bigint not null references players on delete cascade,
  channel text references channels on delete cascade,
  delay_seconds integer not null,
  reset_at timestamptz
);
create index on overlays (player_id);
create index on overlays (channel) where channel is not null;

create table live_sessions (
  id text primary key,
  player_id bigint not null references players on delete cascade,
  started_at timestamptz not null,
  ended_at timestamptz not null
);
create index on live_sessions (player_id, started_at);
`;

export const initial: Migration = {
  async up(db): Promise<void> {
    await sql.raw(SCHEMA).execute(db);
  },
};
