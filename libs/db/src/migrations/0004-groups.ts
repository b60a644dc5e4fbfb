import { type Migration, sql } from 'kysely';

const SCHEMA = `
create table groups (
  id bigint generated always as identity primary key,
  slug text not null unique,
  name text not null,
  language text not null,
  time_zone text not null,
  posts jsonb not null, -- each kind that is posted, with the time in ms from which it is
  webhook text, -- a secret; null once Discord has said that it is dead
  discord_fault text,
  quiet_until timestamptz not null default now(), -- a post is under way, or Discord asked us to wait
  revision bigint not null default 0 -- grows with each edit and each attempt to post
);

-- A member is a nickname until they are found, and a player from then on.
create table group_members (
  id bigint generated always as identity primary key,
  group_id bigint not null references groups on delete cascade,
  player_id bigint references players on delete cascade,
  nickname text,
  nickname_hash text,
  not_found boolean not null default false,
  joined_at timestamptz not null default now(),
  after_game_id bigint not null default 0, -- their newest game when they were found
  unique (group_id, player_id),
  check ((player_id is null) <> (nickname is null))
);
create index on group_members (player_id);

-- What Discord has been told. What it has not is worked out from the games.
create table group_posts (
  group_id bigint not null references groups on delete cascade,
  key text not null,
  player_id bigint references players on delete cascade,
  kind text, -- of the message; null if there was none
  message_id text,
  posted_at timestamptz not null default now(),
  primary key (group_id, key)
);
create index on group_posts (player_id);
`;

export const groups: Migration = {
  async up(db): Promise<void> {
    await sql.raw(SCHEMA).execute(db);
  },
};
