import type { LeaderboardRenewReply } from '@restat/contracts';
import { jobId } from '@restat/work';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { keptReply, Reply } from '../http/reply.ts';
import { click } from '../players/click.ts';
import { boardOf } from './boards.ts';
import { leaderboardPage } from './leaderboard-page.ts';

/** Mains change with a flush, which the board's version does not show. */
const KEPT_MS = 5000;

export function leaderboardRoutes(api: Api): Handlers<'leaderboard' | 'renewLeaderboard'> {
  return {
    leaderboard({ query }) {
      const { version, final, renewable } = boardOf(api, query);
      const keeping = { version: [version, final, renewable], keptMs: KEPT_MS };
      return keptReply(api.store.cache, ['leaderboard', query], keeping, () =>
        leaderboardPage(api, query),
      );
    },

    async renewLeaderboard({ query, ...call }) {
      const { seasonId, renewable } = boardOf(api, query);
      if (seasonId === null || !renewable)
        return new Reply({ status: 'fresh' } satisfies LeaderboardRenewReply);

      await api.limits.spend('games', clientOf(call.request, api.config));
      const id = jobId('leaderboard', seasonId);
      const result = await click(api, call, id, query.wait === '1');
      if (result instanceof Reply) return result;
      await api.refreshDocuments();
      return new Reply({ status: 'renewed' } satisfies LeaderboardRenewReply);
    },
  };
}
