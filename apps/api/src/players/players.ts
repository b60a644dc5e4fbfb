import {
  cachedPlayer,
  cachedVersion,
  findPlayer,
  type History,
  isErased,
  type LoadedPlayer,
  loadHistory,
  loadPlayer,
  recordedHistory,
  recordedOwnerId,
  type Store,
} from '@restat/store';
import { LRUCache } from 'lru-cache';
import { ProblemError } from '../http/problem.ts';

export type ReadHistory = History & { possiblyBehind: boolean };

/** About 20 MB. */
const HELD_GAMES = 25_000;

/**
 * Reads players for requests. It keeps decoded histories, and asks Redis at every read whether one
 * is still current, so a warm read is one small command whatever the history's length.
 */
export class Players {
  readonly #ids = new LRUCache<string, number>({ max: 10_000 });
  readonly #held = new LRUCache<number, ReadHistory>({
    maxSize: HELD_GAMES,
    sizeCalculation: ({ games }) => games.length + 10,
  });

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Needs Redis. The player may not have been renewed yet. */
  async find(nickname: string, exact = false): Promise<LoadedPlayer | null> {
    const id = this.#ids.get(nickname);
    const remembered = id === undefined ? null : await cachedPlayer(this.store.redis, id);
    if (remembered?.current && remembered.nickname === nickname) return remembered;
    const player = await findPlayer(this.store, nickname, exact);
    if (player) this.#ids.set(player.nickname, player.id);
    return player;
  }

  /** Throws a 404 until the player's first renewal. */
  async history(nickname: string): Promise<ReadHistory> {
    const history = await this.#current(nickname).catch((error: unknown) =>
      this.#recorded(nickname, error),
    );
    if (history?.player.state.renewal) return history;
    throw new ProblemError(
      (await isErased(this.store.db, nickname)) ? 'player_erased' : 'player_not_stored',
    );
  }

  /** Needs Redis. */
  async historyById(id: number): Promise<ReadHistory | null> {
    const player = await loadPlayer(this.store, id);
    return player && this.#withGames(player);
  }

  async #current(nickname: string): Promise<ReadHistory | null> {
    const held = this.#held.get(this.#ids.get(nickname) ?? 0);
    if (held?.player.current && held.player.nickname === nickname) {
      if ((await cachedVersion(this.store.redis, held.player.id)) === held.player.cached?.version)
        return held;
    }
    const player = await this.find(nickname);
    return player && this.#withGames(player);
  }

  async #withGames(player: LoadedPlayer): Promise<ReadHistory | null> {
    const held = this.#held.get(player.id);
    const sameGames =
      player.cached && held?.player.cached?.gamesVersion === player.cached.gamesVersion;
    const loaded = sameGames
      ? { player, games: held.games }
      : await loadHistory(this.store, player.id);
    const history = loaded ? { ...loaded, possiblyBehind: false } : undefined;
    this.#held.set(player.id, history);
    return history ?? null;
  }

  async #recorded(nickname: string, cause: unknown): Promise<ReadHistory | null> {
    this.onError(cause);
    const id = await recordedOwnerId(this.store.db, nickname);
    const history = id === null ? null : await recordedHistory(this.store.db, id);
    // Their first games may be among those that we cannot see, so "not stored" would be a guess.
    if (history && !history.player.state.renewal) throw cause;
    return history && { ...history, possiblyBehind: true };
  }
}
