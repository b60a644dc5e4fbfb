import type { Store } from '@restat/db';
import { loadMatch } from '@restat/renewals';
import { endedAtMs, MINUTE_MS } from '@restat/stats';
import { LRUCache } from 'lru-cache';
import type { Member } from '../members/members.ts';
import type { Pacer } from '../members/pacer.ts';
import { membersIn } from './member-games.ts';
import type { Played } from './wording.ts';

/** Then the post goes without the lobby, and members who turn up later are edited in. */
const LOBBY_PATIENCE_MS = MINUTE_MS;

/** Finds all the members who were in a game. Its lobby tells in one call, however many there are. */
export class Gathering {
  readonly #askedAt = new LRUCache<number, number>({ max: 10_000 });

  constructor(
    private readonly store: Store,
    private readonly pacer: Pacer,
  ) {}

  /** Those who are `known`, and the others. With `waits`, it is empty while the lobby is being fetched. */
  async membersOf(
    gameId: number,
    members: readonly Member[],
    known: Played[],
    waits: boolean,
  ): Promise<Played[]> {
    const match = await loadMatch(this.store, gameId);
    if (!match) return known;
    const rows = membersIn(match, members);
    const endedAt = Math.min(...rows.map(({ game }) => endedAtMs(game)));
    const looked = Math.max(match.lobby?.fetchedAt ?? 0, match.missedAt ?? 0) >= endedAt;
    if (waits && !looked && rows.length < members.length && this.#awaits(gameId)) return [];
    for (const { playerId, game } of rows) this.pacer.noteSeen(playerId, endedAtMs(game));
    return rows;
  }

  #awaits(gameId: number): boolean {
    const askedAt = this.#askedAt.get(gameId);
    if (askedAt !== undefined) return Date.now() - askedAt < LOBBY_PATIENCE_MS;
    this.#askedAt.set(gameId, Date.now());
    this.pacer.wantLobby(gameId);
    return true;
  }
}
