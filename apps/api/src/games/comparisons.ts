import type { GamePlayer } from '@restat/contracts';
import type { Keeping, Store } from '@restat/db';
import { loadSpreads } from '@restat/figures';
import {
  byMeasure,
  type Detail,
  type Game,
  MIN_SPREAD_GAMES,
  MINUTE_MS,
  percentileOf,
  perMinute,
  type SpreadKey,
  spreadKeyOf,
  type Spreads,
  type TierTable,
} from '@restat/stats';

type Measured = { game: Game; measures: Detail['measures'] };

/** Samples leave out bots and leavers, so those get no percentiles. */
function isComparable({ game, measures }: Measured): boolean {
  const rates = Object.values(measures).map((total) => perMinute(total, game.durationSeconds));
  return !game.bot && !game.gaveUp && rates.some((rate) => rate !== null);
}

const KEEPING: Keeping<Spreads> = {
  // A small sample is quick to read, and may be large enough in a moment.
  keptMs: ({ damageDealt }) => (damageDealt.games >= MIN_SPREAD_GAMES ? 5 * MINUTE_MS : 0),
  bytes: () => 10_000,
};

/** Holds players' games against those of the same mode, character, weapon and tier. */
export function comparisonsOf(
  { db, cache }: Store,
  tiers: TierTable,
  players: readonly Measured[],
): Promise<GamePlayer['comparison'][]> {
  // Whatever the cache lacks is asked for in one query, once every player has been looked up in it.
  const lacking: SpreadKey[] = [];
  const loaded = Promise.resolve().then(() => loadSpreads(db, lacking));
  async function load(key: SpreadKey): Promise<Spreads> {
    const place = lacking.push(key) - 1;
    return (await loaded)[place]!;
  }

  return Promise.all(
    players.map(async (player) => {
      if (!isComparable(player)) return null;
      const { game, measures } = player;
      const key = spreadKeyOf(game, tiers);
      const spreads = await cache.get(['spreads', key], KEEPING, () => load(key));
      const percentiles = byMeasure((name) => {
        const exact = percentileOf(spreads[name], perMinute(measures[name], game.durationSeconds));
        return exact === null ? null : Math.round(exact);
      });
      return { games: spreads.damageDealt.games, percentiles };
    }),
  );
}
