import { type Migration, sql } from 'kysely';

export const overlays: Migration = {
  async up(db): Promise<void> {
    await sql`
      alter table overlays
        add language text, -- null until one is chosen
        add opened_at timestamptz not null default now()
    `.execute(db);
  },
};
