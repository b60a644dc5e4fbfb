import { type Migration, sql } from 'kysely';

const COHORT_COLUMNS = Array.from(
  { length: 16 },
  (_, cohort) => `add rated_${cohort} integer not null, add earned_${cohort} integer not null`,
);

const SCHEMA = `
-- "restat migrate" moves what these hold into the tables below, and then drops them.
drop function roll_up_characters cascade;
alter table player_games rename to format1_player_games;
alter table game_players rename to format1_game_players;
alter table games rename to format1_games;
truncate character_days;

-- The keys of archives. The id is a hash of them.
create table key_lists (id bigint primary key, keys text[] not null);

create table matches (
  game_id bigint primary key,
  fetched_at timestamptz, -- of the whole lobby; null while only stored players' own rows are known
  missed_at timestamptz, -- when the game last said that it does not have this match
  key_list bigint not null,
  people integer, -- how many played, bots aside
  final boolean not null,
  archive json compression pglz not null -- the game's own rows, less names and account ids: see archive.ts
);
create index on matches (game_id) where fetched_at is not null and not final;

-- Apart from names and cohorts, "restat rebuild" can read all of this from the archive again.
create table participants (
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
  core_trait integer,
  tactical_skill integer,
  rp_change integer,
  rp_after integer,
  seat smallint not null, -- their place in the archive
  tier smallint not null, -- before the game: 0 Iron to 7 Mythril; -1 when there is none
  cohort smallint not null, -- 0 to 15: all of one person's games are in the same one
  patch_season smallint,
  patch_major smallint not null, -- -1 when it is not known
  rp_earned smallint,
  won boolean not null,
  escaped boolean not null,
  gave_up boolean not null,
  bot boolean not null,
  erased boolean not null,
  mode text not null,
  equipment json not null, -- [slot, code, grade, slot, code, grade, ...]
  choices json not null, -- the options of a build: see choices.ts
  measures json not null, -- totals: see measures.ts
  nickname text,
  nickname_hash text,
  user_code_hash text,
  primary key (game_id, seat, team) -- the team is here so that teammates are found in the index
);
create index on participants (started_at);
create index on participants using hash (nickname_hash);
create index on participants using hash (user_code_hash);

-- Which participants are a stored player's.
create table player_seats (
  player_id bigint not null,
  game_id bigint not null,
  seat smallint not null,
  primary key (player_id, game_id) include (seat)
);
create index on player_seats (game_id, seat);

-- A rollup: see packed-histories.ts.
create table packed_histories (
  player_id bigint not null references players on delete cascade,
  block bigint not null,
  games text compression lz4 not null,
  primary key (player_id, block)
);

-- More rollups: see the folder "rollups".
alter table character_days
  add patch_major smallint not null,
  add rp_sum bigint not null,
  add rp_squares bigint not null,
  add rp_times_earned bigint not null,
  add earned_squares bigint not null,
  ${COHORT_COLUMNS.join(', ')},
  drop constraint character_days_pkey,
  add primary key (mode, day, character_code, weapon_code, tier, patch_major);

create table patch_days (
  day date not null,
  major smallint not null,
  season smallint,
  primary key (day, major)
);

create table character_tallies (
  day date not null,
  character_code integer not null,
  weapon_code integer not null,
  tier smallint not null,
  patch_major smallint not null,
  mode text not null,
  builds json compression lz4 not null,
  spreads json compression lz4 not null,
  primary key (character_code, weapon_code, mode, day, tier, patch_major)
);
create index on character_tallies (day);
create table untallied_matches (game_id bigint, day date, primary key (game_id, day));

create table player_picks (
  player_id bigint not null,
  earned bigint not null,
  season_id integer not null,
  character_code integer not null,
  weapon_code integer not null,
  games integer not null,
  wins integer not null,
  tier smallint not null,
  primary key (character_code, weapon_code, season_id, player_id, tier)
) with (fillfactor = 90);
create index on player_picks (player_id);

create table rollup_watermark (frozen_before timestamptz not null);
insert into rollup_watermark values ('epoch');

create function archived_row(keys text[], archive json, seat integer) returns jsonb
language sql immutable parallel safe as $$
  select jsonb_object_agg(keys[place], value) filter (where value is not null)
  from jsonb_array_elements(archive::jsonb) with ordinality as columns (held, place),
    lateral (select case jsonb_typeof(held)
      when 'array' then held -> seat when 'object' then held -> seat::text else held end as value) as own
$$;

-- For operators' own queries: one row for each stored player and game.
create view player_games as
select player_id, game_id, started_at, duration_seconds, season_id, team, character_code,
  character_level, weapon_code, placement, kills, deaths, assists, team_kills, damage, rp_change,
  rp_after, won, escaped, gave_up, bot, mode, equipment, tier,
  (
    select archived_row(keys, archive, seat) from matches join key_lists on id = key_list
    where matches.game_id = participants.game_id
  ) as raw
from player_seats join participants using (game_id, seat);

-- A row of a lobby has no player.
alter table set_aside_rows alter player_id drop not null;
create index on set_aside_rows (game_id);

-- The barred nickname along with which a user code was barred.
alter table erasures add name_hash text;
create index on players (folded_nickname) where not current;

-- Hashes of the names that stored players had before a rename.
create table former_nicknames (
  hash text primary key,
  player_id bigint not null references players on delete cascade
);
create index on former_nicknames (player_id);
`;

export const matches: Migration = {
  async up(db): Promise<void> {
    await sql.raw(SCHEMA).execute(db);
  },
};
