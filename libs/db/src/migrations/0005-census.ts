import { type Migration, sql } from 'kysely';

const SCHEMA = `
-- Set while only the census has asked for the lobby, which CENSUS_MAX_GB may therefore take away.
alter table matches add census text check (census in ('named', 'nameless'));
create index on matches (game_id) where census is not null;

-- Which game ids the census has read, 256 to a block. It outlives the matches.
create table census_blocks (
  block bigint primary key,
  read bit(256) not null,
  games integer not null, -- how many of those ids had a game
  -- One of those games. These tell which ids belong to which times.
  game_id bigint,
  started_at timestamptz
);
create index on census_blocks (started_at);
`;

export const census: Migration = {
  async up(db): Promise<void> {
    await sql.raw(SCHEMA).execute(db);
  },
};
