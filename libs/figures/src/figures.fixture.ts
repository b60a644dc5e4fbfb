import { cohortOf, keptRow, readGame, readOwner, type WireRow } from '@restat/eternal-return';
import { type Arrival, markRead, storeArrivals, withMatches } from '@restat/matches';
import type { Simulation, TrueGame } from '@restat/simulator';
import {
  type CharacterSums,
  COHORTS,
  linesOf,
  placeOfTier,
  tierOf,
  tierTable,
} from '@restat/stats';
import { rollupsOf, type Services } from '@restat/work';
import { sql } from 'kysely';
import { advanceRebuild, startRebuild } from './rebuild/rebuild.ts';
import { tallyQueued } from './rollups/freeze-rollups.ts';

/** The games of a run of ids of the simulator's crowd. */
export function trueGames({ truth }: Simulation, agoMs: number, ids: number): TrueGame[] {
  const first = truth.idAt(Date.now() - agoMs);
  return [...truth.games(first, first + ids)];
}

/** Stores and tallies these games' lobbies, as the census's if `census` is given. */
export async function storeLobbies(
  { sim, store, features }: Services & { sim: Simulation },
  games: readonly { gameId: number }[],
  census?: Arrival['census'],
): Promise<void> {
  const arrivals = games.map(({ gameId }): Arrival => {
    const { userGames } = JSON.parse(sim.lobbyBody(gameId).toString()) as { userGames: WireRow[] };
    const rows = userGames.flatMap((wire) => {
      const read = readGame(wire);
      const row = JSON.parse(keptRow(wire)) as WireRow;
      return 'game' in read ? { ...readOwner(wire), ...read, row } : [];
    });
    return { gameId, rows, census, lobby: { fetchedAt: Date.now(), final: true, people: null } };
  });
  await withMatches(store.db, async (trx) => {
    const { changes } = await storeArrivals(trx, rollupsOf(features), arrivals);
    await markRead(trx, arrivals, changes);
  });
  while (await tallyQueued(store.db));
}

/** Every rollup, in a form that does not depend on the order in which rows came. */
export function readRollups({ store }: Services): Promise<string[][]> {
  const queries = [
    sql`select *, day::text from character_days where games <> 0`,
    sql`select day::text, mode, patch_major, tier, character_code, weapon_code, key,
        (select jsonb_agg(sums -> place) from jsonb_array_elements(tally.value) as sums) as entry
      from character_tallies, jsonb_each(builds::jsonb || spreads::jsonb) as tally,
        generate_series(0, jsonb_array_length(tally.value -> 0) - 1) as place`,
    sql`select * from player_picks`,
  ];
  return Promise.all(
    queries.map(async (query) =>
      (await query.execute(store.db)).rows.map((row) => JSON.stringify(row)).sort(),
    ),
  );
}

export async function rebuild(services: Services): Promise<void> {
  await startRebuild(services.store.db);
  while (await advanceRebuild(services));
}

const LINES = linesOf(tierTable(), Infinity);

export function trueTier(rpBefore: number | null): number {
  return rpBefore === null ? -1 : placeOfTier(tierOf(LINES, rpBefore).name);
}

/** Recounts the simulator's games of one mode, without the API, the readers or Postgres. */
export class TrueSums {
  readonly #sums = new Map<string, CharacterSums>();

  get all(): CharacterSums[] {
    return [...this.#sums.values()];
  }

  add({ participants }: Pick<TrueGame, 'participants'>): void {
    for (const one of participants) {
      if (one.bot) continue;
      const sums = this.#of(one.characterCode, one.weapon, trueTier(one.rpBefore));
      sums.games++;
      sums.wins += Number(one.placement === 1);
      sums.top3 += Number(one.placement <= 3);
      sums.placementSum += one.placement;
      sums.damageSum += one.measures.damage;
      const { rpBefore, rpEarned } = one;
      if (one.leaver || rpBefore === null || rpEarned === null) continue;
      const cohort = cohortOf(one.nickname);
      sums.rated[cohort]!++;
      sums.earned[cohort]! += rpEarned;
      sums.rpSum += rpBefore;
      sums.rpSquares += rpBefore ** 2;
      sums.rpTimesEarned += rpBefore * rpEarned;
      sums.earnedSquares += rpEarned ** 2;
    }
  }

  #of(characterCode: number, weaponCode: number, tier: number): CharacterSums {
    const key = `${characterCode} ${weaponCode} ${tier}`;
    const sums = this.#sums.get(key) ?? {
      ...{ characterCode, weaponCode, tier },
      ...{ games: 0, wins: 0, top3: 0, placementSum: 0, damageSum: 0 },
      ...{ rpSum: 0, rpSquares: 0, rpTimesEarned: 0, earnedSquares: 0 },
      rated: Array<number>(COHORTS).fill(0),
      earned: Array<number>(COHORTS).fill(0),
    };
    this.#sums.set(key, sums);
    return sums;
  }
}
