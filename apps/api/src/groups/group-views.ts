import { randomUUID } from 'node:crypto';
import type { Group, Period } from '@restat/contracts';
import { isPlaying, memberIds, periodOf, periodStarts, type StoredGroup } from '@restat/groups';
import { cachedVersion, highestGap, loadPlayer, type Player } from '@restat/players';
import { DAY_MS, endedAtMs, type Game, gamesEndedSince, isFuture, MINUTE_MS } from '@restat/stats';
import type { Api } from '../api.ts';
import { keptReply, type Reply } from '../http/reply.ts';
import { GAME_BYTES } from '../players/players.ts';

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

type Sources = Pick<Api, 'store' | 'players' | 'standings'>;

/** Groups' pages. They are read from the cache, like profiles, so a renewed game shows at once. */
export class GroupViews {
  constructor(private readonly api: Sources) {}

  async read(group: StoredGroup): Promise<{ reply: Reply; playerIds: number[] }> {
    const { store } = this.api;
    const { playerIds, awaited } = await memberIds(store.db, group.id);
    const versions = await Promise.all(playerIds.map((id) => cachedVersion(store.redis, id)));
    const digests: (Digest | undefined)[] = [];
    for (let at = 0; at < playerIds.length; at += LOADED_AT_ONCE) {
      const some = playerIds.slice(at, at + LOADED_AT_ONCE);
      digests.push(
        ...(await Promise.all(some.map((id, index) => this.#digest(id, versions[at + index])))),
      );
    }

    const now = Date.now();
    const named = digests.flatMap((digest) => (digest?.player.current ? digest : []));
    const inputs = [group.revision, awaited, Math.floor(now / MINUTE_MS)];
    const version = [...inputs, ...named.map(({ version }) => version)];
    const { slug, name, timeZone } = group;
    const reply = await keptReply(store.cache, ['group', group.id], { version }, (): Group => ({
      slug,
      name,
      timeZone,
      awaited,
      members: this.#ladder(named, timeZone, now),
      games: latestGames(named),
    }));
    return { reply, playerIds };
  }

  async #digest(id: number, cached: string | null | undefined): Promise<Digest | undefined> {
    const { store } = this.api;
    const version = cached ?? (await loadPlayer(store, id))?.cached?.version ?? randomUUID();
    const bytes = (digest?: Digest): number => GAME_BYTES * (digest?.games.length ?? 0);
    return store.cache.get(['digest', id], { version, bytes }, () => this.#load(id));
  }

  async #load(id: number): Promise<Digest | undefined> {
    const history = await this.api.players.historyById(id);
    if (!history) return undefined;
    const { player } = history;
    const games = history.games.filter((game) => !isFuture(endedAtMs(game)));
    const gap = highestGap(player.state);
    const oldestWhole = games.findLast(({ gameId }) => gameId > (gap ?? 0));
    const weekAgo = Date.now() - 8 * DAY_MS;
    return {
      version: player.cached?.version ?? randomUUID(),
      player,
      games: games.filter((game, index) => index < LATEST_GAMES || endedAtMs(game) > weekAgo),
      lastGameAt: Math.max(0, ...games.slice(0, LATEST_GAMES).map(endedAtMs)),
      wholeFrom: gap === null ? 0 : oldestWhole ? endedAtMs(oldestWhole) : Infinity,
    };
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
