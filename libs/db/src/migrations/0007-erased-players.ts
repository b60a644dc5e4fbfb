import { type Migration, sql } from 'kysely';

const SCHEMA = `
-- The ids that erased players had, so that no backup brings them back. They outlast the bar on a name.
create table erased_players (id bigint primary key);
`;

export const erasedPlayers: Migration = {
  async up(db): Promise<void> {
    await sql.raw(SCHEMA).execute(db);
  },
};
