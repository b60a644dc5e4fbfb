import type { Database } from '@restat/db';
import { DAY_MS, dayOf } from '@restat/stats';
import { sql } from 'kysely';

export const DAYS = 14;

/** Real players take far more routes, traits and items than the simulator's: one in `n` about 1/n as often. */
const longTail = (options: number): string => `floor(power(${options}, random()))::integer`;

const VARIED: Record<string, string> = {
  game_id: 'game_id + copy * 100000000::bigint',
  started_at: `date_trunc('day', now(), 'UTC')`,
  cohort: 'floor(random() * 16)',
  choices: `json_build_array(
    choices ->> 0 || ' ' || ${longTail(20)}, choices ->> 1, choices ->> 2,
    choices ->> 3 || ' ' || ${longTail(20)}, (${longTail(2000)})::text)`,
  measures: `(
    select json_agg(round(total::float8 * (0.8 + 0.4 * random())))
    from json_array_elements_text(measures) as total)`,
  nickname: 'null',
  nickname_hash: 'null',
  user_code_hash: 'null',
};

/** Replaces the stored participants by about this many varied copies, all of today. Resolves to their number. */
export async function multiplyParticipants(db: Database, wanted: number): Promise<number> {
  await sql`create table seed as table participants; truncate participants`.execute(db);
  const columns = await columnsOf(db, 'participants');
  const { numAffectedRows } = await sql`
    insert into participants
    select ${sql.raw(columns.map((column) => VARIED[column] ?? column).join(', '))}
    from generate_series(1, (select ceil(${sql.lit(wanted)}::float8 / count(*))::integer from seed)) as copy, seed
  `.execute(db);
  return Number(numAffectedRows);
}

/**
 * Repeats today's rollups on the days before, as two patches, and gives 50,000 stored players ten
 * characters each. The pages read no participant, so this is all that they would see of the rest.
 */
export async function repeatRollups(db: Database, seasonId: number): Promise<void> {
  const today = dayOf(Date.now());
  for (const table of ['character_days', 'character_tallies', 'patch_days']) {
    await sql`delete from ${sql.table(table)} where day <> ${today}`.execute(db);
    const columns = await columnsOf(db, table);
    for (let ago = 1; ago < DAYS; ago++) {
      const values = columns.map((column) =>
        column === 'day'
          ? sql`${dayOf(Date.now() - ago * DAY_MS)}::date`
          : column.endsWith('major') && ago >= DAYS / 2
            ? sql`(${sql.ref(column)} + 1) % 8`
            : sql.ref(column),
      );
      await sql`
        insert into ${sql.table(table)} select ${sql.join(values)} from ${sql.table(table)} where day = ${today}
      `.execute(db);
    }
  }
  await sql`
    insert into players (id, nickname, folded_nickname, search_key, state)
    select id, 'Player' || id, 'player' || id, 'player' || id, '{}' from generate_series(1, 50000) as id
  `.execute(db);
  await sql`
    insert into player_picks (player_id, season_id, character_code, weapon_code, tier, games, wins, earned)
    select 1 + place % 50000, ${seasonId}::integer, character_code, weapon_code, tier, games, games / 8,
      games * (30 + 40 * random())
    from (
      select *, row_number() over () as place, ${sql.raw(longTail(60))} as games
      from (select * from participants where tier >= 0) as ranked, generate_series(1, 2) limit 500000
    ) as picks on conflict do nothing
  `.execute(db);
  await sql`vacuum analyze`.execute(db);
}

async function columnsOf(db: Database, table: string): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select attname as name from pg_attribute
    where attrelid = ${table}::regclass and attnum > 0 and not attisdropped order by attnum
  `.execute(db);
  return rows.map(({ name }) => name);
}
