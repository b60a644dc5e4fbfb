import { type Migration, sql } from 'kysely';

const SCHEMA = `
-- Erased people whose matches still name them. Every read leaves them out until a duty has scrubbed those.
create table unscrubbed_people (
  id bigint generated always as identity primary key,
  person jsonb not null, -- hashes and player ids: see ErasedPerson
  game_ids json not null, -- games to look in besides those that the person's hashes and ids lead to
  name_hash text -- the nickname that was erased; null for a restore
);

-- Rows before frozen_before are now frozen only once the census has read their game. Those that were
-- frozen by their time alone must stay so, as some of them were never counted.
alter table rollup_watermark add all_frozen_before timestamptz not null default 'epoch';
update rollup_watermark set all_frozen_before = frozen_before;
`;

export const scrubbing: Migration = {
  async up(db): Promise<void> {
    await sql.raw(SCHEMA).execute(db);
  },
};
