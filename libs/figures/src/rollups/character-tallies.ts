import { type Database, type Tables, unpackEquipment } from '@restat/db';
import { type StoredTally, Tally, tallyBuild, tallyRates } from '@restat/stats';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';
import { type Condition, COUNTS, DAY, FOLLOWED, RATED } from './counted.ts';
import type { DailyKey } from './tables.ts';

/*
 * The rollup of builds and spreads. A lobby touches two dozen of its records, each some kilobytes,
 * so the flush only queues the match, and many are tallied together. At every commit a participant
 * is either in the tallies or in a queued match.
 */

const MATCHES_A_STEP = 2000;

export const IS_QUEUED = sql`exists (
  select from untallied_matches queued where queued.game_id = participants.game_id and day = ${DAY}
)`;

export const CHARACTER_TALLIES: Rollup = {
  per: 'day',
  tables: ['character_tallies'],
  async apply(trx, participants, sign) {
    if (sign < 0) return tally(trx, sql`${participants} and ${FOLLOWED} and not ${IS_QUEUED}`, -1);
    await sql`
      insert into untallied_matches (game_id, day)
      select distinct game_id, ${DAY} from participants where ${participants} and ${FOLLOWED}
      on conflict do nothing
    `.execute(trx);
  },
};

/** Tallies some queued matches, under `lockMatches`. Resolves to whether more may be waiting. */
export async function tallySome(trx: Database): Promise<boolean> {
  const { rows } = await sql<{ game_id: number }>`
    select game_id from untallied_matches order by game_id limit ${MATCHES_A_STEP}
  `.execute(trx);
  if (rows.length === 0) return false;
  const those: Condition = sql`game_id = any(${rows.map(({ game_id }) => game_id)}::bigint[])`;
  await tally(trx, sql`${those} and ${IS_QUEUED}`, 1);
  await sql`delete from untallied_matches where ${those}`.execute(trx);
  return rows.length === MATCHES_A_STEP;
}

type Facts = [
  durationSeconds: number,
  cohort: number,
  choices: (string | null)[],
  measures: (number | null)[],
  equipment: number[],
  /** 0 outside ranked; null in a ranked game that is not rated. */
  rpEarned: number | null,
];

/** One record's key, what it holds so far, and the participants that change it. */
interface Change extends DailyKey {
  builds: StoredTally | null;
  spreads: StoredTally | null;
  participants: Facts[];
}

const KEY = sql`mode, day, patch_major, tier, character_code, weapon_code`;

async function tally(trx: Database, participants: Condition, sign: 1 | -1): Promise<void> {
  const { rows } = await sql<Change>`
    select mode, day::text, patch_major, tier, character_code, weapon_code, builds, spreads, participants
    from (
      select mode, ${DAY} as day, patch_major, tier, character_code, weapon_code,
        json_agg(json_build_array(duration_seconds, cohort, choices, measures, equipment,
          case when mode <> 'ranked' then 0 when ${sql.raw(RATED)} then rp_earned end)) as participants
      from participants where ${participants} and ${COUNTS} and not gave_up
      group by 1, 2, 3, 4, 5, 6
    ) as changes left join character_tallies using (${KEY})
  `.execute(trx);
  if (rows.length === 0) return;
  const records = rows.map((change) => JSON.stringify(applied(change, sign)));
  await sql`
    insert into character_tallies
    select * from json_populate_recordset(null::character_tallies, ${`[${records.join()}]`})
    on conflict (${KEY}) do update set builds = excluded.builds, spreads = excluded.spreads
  `.execute(trx);
}

function applied(
  { participants, ...record }: Change,
  sign: 1 | -1,
): Record<keyof Tables['character_tallies'], unknown> {
  const builds = new Tally().merge(record.builds ?? {});
  const spreads = new Tally().merge(record.spreads ?? {});
  for (const [durationSeconds, cohort, choices, measures, equipment, rpEarned] of participants) {
    const finalItems = unpackEquipment(equipment);
    if (rpEarned !== null) tallyBuild(builds, { cohort, choices, finalItems, rpEarned }, sign);
    tallyRates(spreads, measures, durationSeconds, sign);
  }
  return { ...record, builds, spreads };
}
