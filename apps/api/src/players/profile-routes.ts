import {
  type FilterQuery,
  GAMES_PER_PAGE,
  type GamesPage,
  type Insights,
  type ListedGame,
} from '@restat/contracts';
import { highestGap } from '@restat/players';
import { skippedCount } from '@restat/renewals';
import {
  type Game,
  matchesFilter,
  MINUTE_MS,
  openingFilter,
  type Season,
  seasonIdOf,
  summarize,
} from '@restat/stats';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { readNickname } from '../http/parameters.ts';
import { differencesFor } from './differences.ts';
import { sendExport } from './export-games.ts';
import { playerReply, sayIfBehind } from './player-replies.ts';
import type { ReadHistory } from './players.ts';
import { profileOf } from './profile.ts';
import { teammatesOf } from './teammates.ts';

/** Other people's games change these too. */
const INSIGHTS_KEPT_MS = 5 * MINUTE_MS;

export function profileRoutes(
  api: Api,
): Handlers<'profile' | 'games' | 'summary' | 'teammates' | 'insights' | 'exportGames'> {
  const { players, documents, standings, config } = api;
  const seasons = (): Season[] => documents.get('seasons') ?? [];
  const listed = (game: Game): ListedGame => ({
    ...game,
    playedInSeasonId: seasonIdOf(game, seasons()),
  });

  function filtered({ games }: ReadHistory, query: FilterQuery): Game[] {
    const scope = query.scope ? openingFilter(games, standings.currentSeasonId) : {};
    const known = seasons();
    return games.filter(
      (game) => matchesFilter(game, scope, known) && matchesFilter(game, query, known),
    );
  }

  return {
    profile: (call) =>
      playerReply(api, call, {
        route: 'profile',
        async extra(playerId) {
          const { session } = await api.live.state({ kind: 'channel', playerId });
          const live = session && { id: session.id, startedAt: session.startedAt };
          return { live, streamer: api.streamers.has(playerId) };
        },
        body: (history, extra) => profileOf(history, extra?.live ?? null, seasons(), api),
      }),

    games: ({ query, ...call }) =>
      playerReply(api, call, {
        route: 'games',
        gamesOnly: true,
        query,
        body(history): GamesPage {
          const { limit = GAMES_PER_PAGE, before = Infinity } = query;
          const older = filtered(history, query).filter(({ gameId }) => gameId < before);
          const games = older.slice(0, limit).map(listed);
          return { games, next: older.length > limit ? (games.at(-1)?.gameId ?? null) : null };
        },
      }),

    summary: ({ query, ...call }) =>
      playerReply(api, call, {
        route: 'summary',
        gamesOnly: true,
        query,
        body: (history) => summarize(filtered(history, query), config.TIER_LINES),
      }),

    teammates: ({ query, ...call }) =>
      playerReply(api, call, {
        route: 'teammates',
        gamesOnly: true,
        query,
        body: (history) => teammatesOf(api.store, filtered(history, query)),
      }),

    insights: ({ query, ...call }) =>
      playerReply(api, call, {
        route: 'insights',
        gamesOnly: true,
        query,
        async body(history): Promise<Insights> {
          const games = filtered(history, query);
          const opening = openingFilter(history.games, standings.currentSeasonId);
          const ranked = games.filter((game) => opening.mode && matchesFilter(game, opening, []));
          const [teammates, differences] = await Promise.all([
            teammatesOf(api.store, games),
            differencesFor(api, history, ranked),
          ]);
          return { ...teammates, differences };
        },
        keptMs: ({ differences }) => (differences?.pending ? 0 : INSIGHTS_KEPT_MS),
      }),

    async exportGames({ query, ...call }) {
      await api.limits.spend('exports', clientOf(call.request, config));
      const history = await players.history(readNickname(call.request.params.nickname));
      sayIfBehind(call, history.possiblyBehind);
      const { nickname } = history.player;
      await sendExport(call, {
        query,
        nickname,
        complete:
          !history.possiblyBehind &&
          highestGap(history.player.state) === null &&
          skippedCount(history) === 0,
        games: filtered(history, query).map(listed),
        seasons: seasons(),
        names: documents.get(`names:${documents.namesLanguage(query.language)}`),
      });
    },
  };
}
