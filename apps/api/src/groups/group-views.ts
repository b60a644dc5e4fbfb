import type { Group, Period } from '@restat/contracts';
import { isPlaying, memberIds, periodOf, periodStarts, type StoredGroup } from '@restat/groups';
import {
  highestGap,
  historyVersion,
  type Player,
  type RecentHistory,
  recentHistories,
} from '@restat/players';
import { endedAtMs, type Game, gamesEndedSince, groupBy, isFuture, MINUTE_MS } from '@restat/stats';
import type { Api } from '../api.ts';
import { keptReply, type Reply } from '../http/reply.ts';
import { GAME_BYTES } from '../players/players.ts';

const LATEST_GAMES = 20;

/** What a group's page needs of one history. */
interface Digest {
  player: Player;
  /** This week's and the newest, at least. */
  games: Game[];
  /** When the last of them ended, or 0. */
  lastGameAt: number;
  /** No game is missing from this time on. */
  wholeFrom: number;
}

type Sources = Pick<Api, 'store' | 'standings'>;

/** Groups' pages. They follow their members' versions, like profiles, so a renewed game shows at once. */
export class GroupViews {
  constructor(private readonly api: Sources) {}

  async read(group: StoredGroup): Promise<{ reply: Reply; playerIds: number[] }> {
    const { store } = this.api;
    const { playerIds, awaited } = await memberIds(store.db, group.id);
    const versions = await Promise.all(playerIds.map((id) => historyVersion(store.redis, id)));
    const now = Date.now();
    const { slug, name, timeZone } = group;
    const version = [group.revision, awaited, Math.floor(now / MINUTE_MS), versions];
    const reply = await keptReply(
      store.cache,
      ['group', group.id],
      { version },
      async (): Promise<Group> => {
        const digests = await this.#digests(playerIds, versions, periodStarts(timeZone, now).week);
        const named = digests.flatMap((digest) => (digest?.player.current ? digest : []));
        const members = this.#ladder(named, timeZone, now);
        return { slug, name, timeZone, awaited, members, games: latestGames(named) };
      },
    );
    return { reply, playerIds };
  }

  /** Those that are not kept are read together. */
  #digests(ids: number[], versions: string[], weekStart: number): Promise<(Digest | undefined)[]> {
    const { store } = this.api;
    const enough = (games: Game[]): boolean =>
      games.length >= LATEST_GAMES && endedAtMs(games.at(-1)!) < weekStart;
    const missing: number[] = [];
    // This starts a moment later, by when the cache has asked for each that it lacks.
    const read = Promise.resolve().then(() => recentHistories(store, missing, enough));
    const bytes = (digest?: Digest): number => GAME_BYTES * (digest?.games.length ?? 0);
    return Promise.all(
      ids.map((id, index) =>
        store.cache.get(
          ['digest', id, weekStart],
          { version: versions[index], bytes },
          async () => {
            missing.push(id);
            const history = (await read).get(id);
            return history && digestOf(history, weekStart);
          },
        ),
      ),
    );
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

function digestOf({ player, games: all }: RecentHistory, weekStart: number): Digest {
  const games = all.filter((game) => !isFuture(endedAtMs(game)));
  const gap = highestGap(player.state);
  const oldestWhole = games.findLast(({ gameId }) => gameId > (gap ?? 0));
  return {
    player,
    games: games.filter((game, index) => index < LATEST_GAMES || endedAtMs(game) >= weekStart),
    lastGameAt: Math.max(0, ...games.slice(0, LATEST_GAMES).map(endedAtMs)),
    wholeFrom: gap === null ? 0 : oldestWhole ? endedAtMs(oldestWhole) : Infinity,
  };
}

function periodSince(from: number, games: Game[], wholeFrom: number): Period {
  return { ...periodOf(gamesEndedSince(games, from)), partial: wholeFrom > from };
}

function latestGames(digests: Digest[]): Group['games'] {
  const played = digests.flatMap(({ player: { nickname }, games }) =>
    games.slice(0, LATEST_GAMES).map((game) => ({ game, nickname, endedAt: endedAtMs(game) })),
  );
  played.sort((a, b) => b.endedAt - a.endedAt || b.game.gameId - a.game.gameId);
  return [...groupBy(played, ({ game }) => game.gameId)]
    .slice(0, LATEST_GAMES)
    .map(([gameId, rows]) => ({
      gameId,
      players: rows
        .map(({ game, nickname }) => ({ ...game, nickname }))
        .sort((a, b) => a.placement - b.placement || b.damage - a.damage),
    }));
}
