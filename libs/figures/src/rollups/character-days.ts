import type { Database, Tables } from '@restat/db';
import { type CharacterSums, COHORTS, type Mode, type PatchDay, type Period } from '@restat/stats';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';
import {
  addSums,
  columns,
  type Condition,
  DAY,
  FOLLOWED,
  RATED,
  RP_BEFORE,
  type Sums,
} from './counted.ts';
import type { DailyKey } from './tables.ts';

/* The rollup behind the tier list. It changes in the transaction that changes the participants. */

const ifRated = (value: string, also = 'true'): string =>
  `case when ${also} and ${RATED} then ${value} end`;

/** Cohorts have columns rather than records, which would be sixteen times as many to read. */
const cohorts = Array.from({ length: COHORTS }, (_, cohort) => cohort);

const SUMS_OF_DAYS = {
  table: 'character_days',
  keys: { day: DAY, ...columns('mode', 'patch_major', 'tier', 'character_code', 'weapon_code') },
  sums: {
    games: '1',
    wins: 'won::integer',
    top3: '(placement <= 3)::integer',
    placement_sum: 'placement',
    damage_sum: 'damage',
    rp_sum: ifRated(RP_BEFORE),
    rp_squares: ifRated(`${RP_BEFORE} * ${RP_BEFORE}`),
    rp_times_earned: ifRated(`${RP_BEFORE} * rp_earned`),
    earned_squares: ifRated('rp_earned::integer * rp_earned'),
    ...Object.fromEntries(
      cohorts.flatMap((cohort) => [
        [`rated_${cohort}`, ifRated('1', `cohort = ${cohort}`)],
        [`earned_${cohort}`, ifRated('rp_earned', `cohort = ${cohort}`)],
      ]),
    ),
  },
} satisfies Sums<'character_days', keyof DailyKey>;

export const CHARACTER_DAYS: Rollup = {
  per: 'day',
  tables: ['character_days', 'patch_days'],
  async apply(trx, participants, sign) {
    const counted = sql`participants where ${participants} and ${FOLLOWED}`;
    await addSums(SUMS_OF_DAYS, counted, sign).execute(trx);
    if (sign < 0) return;
    await sql`
      insert into patch_days as known (day, major, season)
      select ${DAY}, patch_major, max(patch_season) from ${counted} and patch_major >= 0 group by 1, 2
      on conflict (day, major) do update set season = excluded.season
      where known.season is null and excluded.season is not null
    `.execute(trx);
  },
};

export async function loadPatchDays(db: Database): Promise<PatchDay[]> {
  return (await sql<PatchDay>`select day::text, major, season from patch_days`.execute(db)).rows;
}

export interface Scope extends Period {
  mode: Mode;
}

export interface CharacterPick {
  characterCode: number;
  weaponCode: number;
}

/** For either of the daily rollups. */
export function inScope(
  { mode, firstDay, lastDay, major }: Scope,
  pick?: CharacterPick,
): Condition {
  return sql`mode = ${mode} and day between ${firstDay}::date and ${lastDay}::date
    ${major === undefined ? sql`` : sql`and patch_major = ${major}`}
    ${pick ? sql`and character_code = ${pick.characterCode}::bigint and weapon_code = ${pick.weaponCode}::bigint` : sql``}`;
}

const sum = (column: keyof Tables['character_days']): string => `sum(${column}::float8)`;

const byCohort = (column: 'rated' | 'earned'): string =>
  `to_json(array[${cohorts.map((cohort) => `sum(${column}_${cohort})`).join(', ')}])`;

const SELECTED: Record<keyof CharacterSums, string> = {
  characterCode: 'character_code',
  weaponCode: 'weapon_code',
  tier: 'tier',
  games: sum('games'),
  wins: sum('wins'),
  top3: sum('top3'),
  placementSum: sum('placement_sum'),
  damageSum: sum('damage_sum'),
  rated: byCohort('rated'),
  earned: byCohort('earned'),
  rpSum: sum('rp_sum'),
  rpSquares: sum('rp_squares'),
  rpTimesEarned: sum('rp_times_earned'),
  earnedSquares: sum('earned_squares'),
};
const SUMS = sql.join(
  Object.entries(SELECTED).map(([name, value]) => sql.raw(`${value} as "${name}"`)),
);

/** One for each character, weapon and tier. The time that it takes does not depend on the number of games. */
export async function loadCharacterSums(db: Database, scope: Scope): Promise<CharacterSums[]> {
  const { rows } = await sql<CharacterSums>`
    select ${SUMS} from character_days where ${inScope(scope)} and games > 0 group by 1, 2, 3
  `.execute(db);
  return rows;
}

export type DailySums = CharacterSums & { day: string };

/** One character and weapon's, for each tier and day. */
export async function loadDailySums(
  db: Database,
  scope: Scope,
  pick: CharacterPick,
): Promise<DailySums[]> {
  const { rows } = await sql<DailySums>`
    select ${SUMS}, day::text from character_days
    where ${inScope(scope, pick)} and games > 0 group by 1, 2, 3, character_days.day
  `.execute(db);
  return rows;
}

export interface DailyGames {
  day: string;
  tier: number;
  games: number;
}

/** Of all characters together, oldest first. */
export async function loadDailyGames(db: Database, scope: Scope): Promise<DailyGames[]> {
  const { rows } = await sql<DailyGames>`
    select day::text, tier, sum(games) as games from character_days
    where ${inScope(scope)} and games > 0 group by character_days.day, tier order by 1
  `.execute(db);
  return rows;
}
