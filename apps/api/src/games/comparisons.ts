import type { GamePlayer } from '@restat/contracts';
import type { Database } from '@restat/db';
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
import { LRUCache } from 'lru-cache';

type Measured = { game: Game; measures: Detail['measures'] };

function idOf({ mode, characterCode, weaponCode, tier }: SpreadKey): string {
  return `${mode} ${characterCode} ${weaponCode} ${tier}`;
}

/** Samples leave out bots and leavers, so those get no percentiles. */
function isComparable({ game, measures }: Measured): boolean {
  const rates = Object.values(measures).map((total) => perMinute(total, game.durationSeconds));
  return !game.bot && !game.gaveUp && rates.some((rate) => rate !== null);
}

/** Holds players' games against those of the same mode, character, weapon and tier. */
export class Comparisons {
  readonly #spreads = new LRUCache<string, Spreads>({ max: 1000, ttl: 5 * MINUTE_MS });

  constructor(
    private readonly db: Database,
    private readonly tiers: TierTable,
  ) {}

  async of(players: readonly Measured[]): Promise<GamePlayer['comparison'][]> {
    const keys = players.map((one) => isComparable(one) && spreadKeyOf(one.game, this.tiers));
    const samples = await this.#load(keys.filter((key) => key !== false));
    return players.map(({ game, measures }, index) => {
      const key = keys[index];
      const spreads = key && samples.get(idOf(key));
      if (!spreads) return null;
      const percentiles = byMeasure((name) => {
        const exact = percentileOf(spreads[name], perMinute(measures[name], game.durationSeconds));
        return exact === null ? null : Math.round(exact);
      });
      return { games: spreads.damageDealt.games, percentiles };
    });
  }

  async #load(keys: readonly SpreadKey[]): Promise<Map<string, Spreads | undefined>> {
    const samples = new Map(keys.map(idOf).map((id) => [id, this.#spreads.get(id)]));
    const unknown = keys.filter((key) => !samples.get(idOf(key)));
    for (const [index, spreads] of (await loadSpreads(this.db, unknown)).entries()) {
      const id = idOf(unknown[index]!);
      samples.set(id, spreads);
      // A small sample is quick to read, and may be large enough in a moment.
      if (spreads.damageDealt.games >= MIN_SPREAD_GAMES) this.#spreads.set(id, spreads);
    }
    return samples;
  }
}
