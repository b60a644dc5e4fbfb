import { Cache, isErased, type Keeping, type Store } from '@restat/db';
import {
  findPlayer,
  hintedOwnerId,
  type History,
  type LoadedPlayer,
  loadHistory,
  loadPlayer,
  recordedHistory,
  recordedOwnerId,
  renamedTo,
} from '@restat/players';
import type { Game } from '@restat/stats';
import { ProblemError } from '../http/problem.ts';

export type ReadHistory = History & { possiblyBehind: boolean };

/** What a decoded game takes in memory. */
export const GAME_BYTES = 800;

/** Reads players for requests. */
export class Players {
  /** Lets the calls of one view decode a history once. Histories are large, so they have a room of their own. */
  readonly #histories = new Cache(20 * 2 ** 20);

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Needs Redis. The player may not have been renewed yet. */
  async find(nickname: string, exact = false): Promise<LoadedPlayer | null> {
    const { store } = this;
    // Who last had the name is only a hint, which saves a round trip while it is right.
    const keeping = { keptMs: (id: number | null): number => (id === null ? 0 : Infinity) };
    const id = await store.cache.get(['holder', nickname], keeping, () =>
      hintedOwnerId(store, nickname),
    );
    const hinted = id === null ? null : await loadPlayer(store, id);
    if (hinted?.current && hinted.nickname === nickname) return hinted;
    store.cache.forget(['holder', nickname]);
    return findPlayer(store, nickname, exact);
  }

  /** Throws a 404 until the player's first renewal. */
  async history(nickname: string): Promise<ReadHistory> {
    const history = await this.#current(nickname).catch((error: unknown) =>
      this.#recorded(nickname, error),
    );
    return this.#orNotFound(nickname, history);
  }

  /** Like `history`, for a caller whom Redis has just failed. */
  async historyWithoutRedis(nickname: string, cause: unknown): Promise<ReadHistory> {
    return this.#orNotFound(nickname, await this.#recorded(nickname, cause));
  }

  /** Like `history`, for a player whom `find` has just given, or has not. */
  async historyOf(nickname: string, player: LoadedPlayer | null): Promise<ReadHistory> {
    return this.#orNotFound(nickname, player && (await this.#withGames(player)));
  }

  /** Needs Redis. */
  async historyById(id: number): Promise<ReadHistory | null> {
    const player = await loadPlayer(this.store, id);
    return player && this.#withGames(player);
  }

  async #orNotFound(nickname: string, history: ReadHistory | null): Promise<ReadHistory> {
    if (history?.player.state.renewal) return history;
    if (await isErased(this.store.db, nickname)) throw new ProblemError('player_erased');
    const newName = await renamedTo(this.store.db, nickname);
    throw new ProblemError('player_not_stored', newName === null ? {} : { renamedTo: newName });
  }

  async #current(nickname: string): Promise<ReadHistory | null> {
    const player = await this.find(nickname);
    return player && this.#withGames(player);
  }

  /** The games are read after the player, so they have everything that the player's coverage claims. */
  async #withGames(player: LoadedPlayer): Promise<ReadHistory | null> {
    const load = async (): Promise<Game[] | undefined> =>
      (await loadHistory(this.store, player.id))?.games;
    const keeping: Keeping<Game[] | undefined> = {
      version: player.cached?.gamesVersion,
      bytes: (games) => GAME_BYTES * (games?.length ?? 0),
    };
    const games = await (player.cached ? this.#histories.get([player.id], keeping, load) : load());
    return games ? { player, games, possiblyBehind: false } : null;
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
