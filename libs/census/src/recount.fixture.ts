import type { Store } from '@restat/db';
import type { SimPlayer, Simulator } from '@restat/simulator';
import { sql } from 'kysely';

/** Games by mode, character and weapon, as `ranked/12/3`. */
export type Counts = Record<string, number>;

export interface Recount {
  stored: Counts;
  truth: Counts;
  /** The ids that are recorded as read. */
  read: Set<number>;
}

/**
 * What the rollups hold, and the same counted in the simulator's world: everyone in the games that
 * are recorded as read, and `players` in their other games.
 */
export async function recount(
  { store, sim }: { store: Store; sim: Simulator },
  { erased = [], players = [] }: { erased?: string[]; players?: SimPlayer[] } = {},
): Promise<Recount> {
  const { rows } = await sql<{ stored: Counts | null; ids: number[] | null }>`
    select
      (
        select json_object_agg(pick, games) from (
          select concat_ws('/', mode, character_code, weapon_code) as pick, sum(games) as games
          from character_days group by 1 having sum(games) > 0
        ) as picks
      ) as stored,
      (
        select json_agg(block * 256 + place) from census_blocks, generate_series(0, 255) as place
        where get_bit(read, place) = 1
      ) as ids
  `.execute(store.db);
  const read = new Set(rows[0]?.ids);
  const truth: Counts = {};
  function count(gameId: number, counts: (nickname: string) => boolean): void {
    const game = sim.truth.game(gameId);
    for (const { characterCode, weapon, bot, nickname } of game?.participants ?? []) {
      const pick = `${game?.mode}/${characterCode}/${weapon}`;
      if (!bot && counts(nickname)) truth[pick] = (truth[pick] ?? 0) + 1;
    }
  }
  for (const gameId of read) count(gameId, (nickname) => !erased.includes(nickname));
  for (const player of players)
    for (const { gameId } of player.history())
      if (!read.has(gameId)) count(gameId, (nickname) => nickname === player.nickname);
  return { stored: rows[0]?.stored ?? {}, truth, read };
}
