import { type Mode, type TierName, TIERS } from '@restat/stats';
import { sql } from 'kysely';
import type { Database } from '../postgres/database.ts';

export interface CharacterTotals {
  characterCode: number;
  weaponCode: number;
  games: number;
  wins: number;
  top3: number;
  placementSum: number;
  damageSum: number;
}

/** Most played first. Reads the daily rollup, whose size does not depend on the number of games. */
export function characterTotals(
  db: Database,
  { mode, days, fromTier }: { mode: Mode; days: number; fromTier?: TierName },
): Promise<CharacterTotals[]> {
  return db
    .selectFrom('character_days')
    .select([
      'character_code as characterCode',
      'weapon_code as weaponCode',
      sql<number>`sum(games)`.as('games'),
      sql<number>`sum(wins)`.as('wins'),
      sql<number>`sum(top3)`.as('top3'),
      sql<number>`sum(placement_sum::float8)`.as('placementSum'),
      sql<number>`sum(damage_sum::float8)`.as('damageSum'),
    ])
    .where('mode', '=', mode)
    .where('day', '>', sql<Date>`(now() at time zone 'UTC')::date - ${days}::integer`)
    .where('tier', '>=', fromTier ? TIERS.indexOf(fromTier) : -1)
    .where('games', '>', 0)
    .groupBy(['character_code', 'weapon_code'])
    .orderBy('games', 'desc')
    .orderBy('character_code')
    .orderBy('weapon_code')
    .execute();
}
