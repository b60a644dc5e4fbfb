import { type Migration, sql } from 'kysely';

export const pictures: Migration = {
  async up(db): Promise<void> {
    await sql`
      create table pictures (
        kind text not null,
        code text not null,
        image bytea not null, -- WebP
        primary key (kind, code)
      )
    `.execute(db);
  },
};
