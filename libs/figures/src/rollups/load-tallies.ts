import { type Database, jsonTable } from '@restat/db';
import { amongGames } from '@restat/matches';
import {
  lastDays,
  SPREAD_DAYS,
  type SpreadKey,
  type Spreads,
  spreadsOf,
  type StoredTally,
  Tally,
  tallyRates,
  TIERS,
} from '@restat/stats';
import { sql } from 'kysely';
import { type CharacterPick, inScope, type Scope } from './character-days.ts';
import { IS_QUEUED } from './character-tallies.ts';
import { DAY } from './counted.ts';

/** A record of the tallies, or a game that is to be taken off them. */
type SpreadPart = { place: number } & (
  { spreads: StoredTally } | { spreads: null; measures: (number | null)[]; seconds: number }
);

/**
 * For each key, in their order, the rates per minute of the last days. Bots and leavers are left
 * out, and so are these games of the player who is to be held against the others.
 */
export async function loadSpreads(
  db: Database,
  keys: readonly SpreadKey[],
  except?: { playerId: number; gameIds: readonly number[] },
): Promise<Spreads[]> {
  if (keys.length === 0) return [];
  const { firstDay, lastDay } = lastDays(SPREAD_DAYS);
  const wanted = keys.map(({ mode, characterCode, weaponCode, tier }, place) => ({
    place,
    mode,
    character_code: characterCode,
    weapon_code: weaponCode,
    only_tier: tier && TIERS.indexOf(tier),
  }));
  const table = jsonTable('wanted', wanted, {
    place: 'integer',
    mode: 'text',
    character_code: 'integer',
    weapon_code: 'integer',
    only_tier: 'smallint',
  });
  // One statement, so that a game which is tallied meanwhile is in both halves or in neither.
  const { rows } = await sql<SpreadPart>`
    with wanted as (select * from ${table})
    select place, spreads, null as measures, null as seconds
    from wanted join character_tallies using (mode, character_code, weapon_code)
    where day between ${firstDay}::date and ${lastDay}::date and tier = coalesce(only_tier, tier)
    union all
    select place, null, measures, duration_seconds
    from player_seats join participants using (game_id, seat)
      join wanted using (mode, character_code, weapon_code)
    where player_id = ${except?.playerId ?? null} and ${amongGames(except?.gameIds ?? [])}
      and ${DAY} between ${firstDay}::date and ${lastDay}::date
      and tier = coalesce(only_tier, tier) and not gave_up and not ${IS_QUEUED}
  `.execute(db);
  const tallies = keys.map(() => new Tally());
  for (const part of rows) {
    if (part.spreads) tallies[part.place]!.merge(part.spreads);
    else tallyRates(tallies[part.place]!, part.measures, part.seconds, -1);
  }
  return tallies.map(spreadsOf);
}

export interface TierTallies {
  tier: number;
  builds: StoredTally;
  spreads: StoredTally;
}

/** One character and weapon's tallies in these tiers: one for each tier and day. */
export async function loadTallies(
  db: Database,
  scope: Scope,
  pick: CharacterPick,
  tiers: readonly number[],
): Promise<TierTallies[]> {
  const { rows } = await sql<TierTallies>`
    select tier, builds, spreads from character_tallies
    where ${inScope(scope, pick)} and tier = any(${tiers}::smallint[])
  `.execute(db);
  return rows;
}
