import { randomUUID } from 'node:crypto';
import type { Group, Period } from '@restat/contracts';
import { isPlaying, memberIds, periodOf, periodStarts, type StoredGroup } from '@restat/groups';
import { DAY_MS, endedAtMs, type Game, gamesEndedSince, isFuture, MINUTE_MS } from '@restat/stats';
import { LRUCache } from 'lru-cache';
import type { Api } from '../api.ts';
import type { Reply } from '../http/reply.ts';
import { sha256 } from '@restat/db';
import { cachedVersion, highestGap, type Player } from '@restat/players';

const LATEST_GAMES = 20;
const LOADED_AT_ONCE = 4;

/** What a group's page needs of one history. */
interface Digest {
  version: string;
  player: Player;
  /** This week's and the newest, at least. */
  games: Game[];
  /** When the last of them ended, or 0. */
  lastGameAt: number;
  /** No game is missing from this time on. */
  wholeFrom: number;
}

type Sources = Pick<Api, 'store' | 'players' | 'standings' | 'replies'>;

/** Groups' pages. They are read from the cache, like profiles, so a renewed game shows at once. */
export class GroupViews {
  readonly #digests = new LRUCache<number, Digest>({
    maxSize: 50_000,
    sizeCalculation: ({ games }) => games.length + 10,
  });

  constructor(private readonly api: Sources) {}

  async read(group: StoredGroup): Promise<{ reply: Reply; playerIds: number[] }> {
    const { store, replies } = this.api;
    const { playerIds, awaited } = await memberIds(store.db, group.id);
    const versions = await Promise.all(playerIds.map((id) => cachedVersion(store.redis, id)));
    const digests = playerIds.map((id) => this.#digests.get(id));
    const stale = [...playerIds.entries()].filter(([at]) => digests[at]?.version !== versions[at]);
    while (stale.length > 0) {
      await Promise.all(
        stale
          .splice(0, LOADED_AT_ONCE)
          .map(async ([at, id]) => (digests[at] = await this.#load(id))),
      );
    }

    const now = Date.now();
    const named = digests.flatMap((digest) => (digest?.player.current ? digest : []));
    const inputs = [group.id, group.revision, awaited, Math.floor(now / MINUTE_MS)];
    const key = `group ${[...inputs, ...named.map(({ version }) => version)].join()}`;
    const { slug, name, timeZone } = group;
    const reply = replies.of(sha256(key), (): Group => ({
      slug,
      name,
      timeZone,
      awaited,
      members: this.#ladder(named, timeZone, now),
      games: latestGames(named),
    }));
    return { reply, playerIds };
  }

  async #load(id: number): Promise<Digest | undefined> {
    const history = await this.api.players.historyById(id);
    if (!history) return undefined;
    const { player } = history;
    const games = history.games.filter((game) => !isFuture(endedAtMs(game)));
    const gap = highestGap(player.state);
    const oldestWhole = games.findLast(({ gameId }) => gameId > (gap ?? 0));
    const weekAgo = Date.now() - 8 * DAY_MS;
    const digest = {
      version: player.cached?.version ?? randomUUID(),
      player,
      games: games.filter((game, index) => index < LATEST_GAMES || endedAtMs(game) > weekAgo),
      lastGameAt: Math.max(0, ...games.slice(0, LATEST_GAMES).map(endedAtMs)),
      wholeFrom: gap === null ? 0 : oldestWhole ? endedAtMs(oldestWhole) : Infinity,
    };
    this.#digests.set(id, digest);
    return digest;
  }

  #ladder(digests: Digest[], timeZone: string, now: number): Group['members'] {
    const starts = periodStarts(timeZone, now);
    return digests
      .map(({ player: { nickname, state }, games, lastGameAt, wholeFrom }) => ({
        nickname,
        standing: this.api.standings.today(state),
        standingUnknown: this.api.standings.isUnknown(state),
        today: periodSince(starts.today, games, wholeFrom),
        week: periodSince(starts.week, games, wholeFrom),
        lastGameAt: lastGameAt ? new Date(lastGameAt).toISOString() : null,
        playing: isPlaying(lastGameAt, now),
      }))
      .sort(
        (a, b) =>
          (b.standing?.rp ?? -1) - (a.standing?.rp ?? -1) || a.nickname.localeCompare(b.nickname),
      );
  }
}

function periodSince(from: number, games: Game[], wholeFrom: number): Period {
  return { ...periodOf(gamesEndedSince(games, from)), partial: wholeFrom > from };
}

function latestGames(digests: Digest[]): Group['games'] {
  const byId = new Map<number, Group['games'][number] & { endedAt: number }>();
  for (const { player, games } of digests) {
    for (const game of games.slice(0, LATEST_GAMES)) {
      const shared = byId.get(game.gameId) ?? { gameId: game.gameId, players: [], endedAt: 0 };
      shared.players.push({ ...game, nickname: player.nickname });
      shared.endedAt = Math.max(shared.endedAt, endedAtMs(game));
      byId.set(game.gameId, shared);
    }
  }
  return [...byId.values()]
    .sort((a, b) => b.endedAt - a.endedAt || b.gameId - a.gameId)
    .slice(0, LATEST_GAMES)
    .map(({ gameId, players }) => ({
      gameId,
      players: players.sort((a, b) => a.placement - b.placement || b.damage - a.damage),
    }));
}
