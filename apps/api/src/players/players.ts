import { isErased, type Store } from '@restat/db';
import {
  findPlayer,
  type History,
  type LoadedPlayer,
  loadHistory,
  loadPlayer,
  recordedHistory,
  recordedOwnerId,
  renamedTo,
} from '@restat/players';
import type { Game } from '@restat/stats';
import { LRUCache } from 'lru-cache';
import { ProblemError } from '../http/problem.ts';

export type ReadHistory = History & { possiblyBehind: boolean };

/** About 20 MB. */
const HELD_GAMES = 25_000;

/** Reads players for requests. It keeps decoded games, so that the calls of one view decode them once. */
export class Players {
  readonly #ids = new LRUCache<string, number>({ max: 50_000 });
  /** By the `gamesVersion` of their Hash. */
  readonly #games = new LRUCache<string, Game[], number>({
    maxSize: HELD_GAMES,
    sizeCalculation: (games) => games.length + 10,
    ignoreFetchAbort: true,
    fetchMethod: async (_version, _stale, { context: id }) =>
      (await loadHistory(this.store, id))?.games,
  });

  constructor(
    private readonly store: Store,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Needs Redis. The player may not have been renewed yet. */
  async find(nickname: string, exact = false): Promise<LoadedPlayer | null> {
    const id = this.#ids.get(nickname);
    const remembered = id === undefined ? null : await loadPlayer(this.store, id);
    if (remembered?.current && remembered.nickname === nickname) return remembered;
    const player = await findPlayer(this.store, nickname, exact);
    if (player) this.#ids.set(player.nickname, player.id);
    return player;
  }

  /** Who last had this nickname, as far as this process has seen. They may have lost it since. */
  lastHolderId(nickname: string): number | undefined {
    return this.#ids.get(nickname);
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
    const games = player.cached
      ? await this.#games.fetch(player.cached.gamesVersion, { context: player.id })
      : (await loadHistory(this.store, player.id))?.games;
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
