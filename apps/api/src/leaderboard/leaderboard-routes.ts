import type { LeaderboardQuery, LeaderboardRenewReply } from '@restat/contracts';
import { jobId } from '@restat/work';
import { LRUCache } from 'lru-cache';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Handlers } from '../http/mount-routes.ts';
import { Reply } from '../http/reply.ts';
import { click } from '../players/click.ts';
import { boardOf } from './boards.ts';
import { leaderboardPage } from './leaderboard-page.ts';

/** Mains change with a flush, which the board's version does not show. */
const KEPT_MS = 5000;

export function leaderboardRoutes(api: Api): Handlers<'leaderboard' | 'renewLeaderboard'> {
  const pages = new LRUCache<string, Reply, LeaderboardQuery>({
    max: 200,
    ttl: KEPT_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context }) =>
      new Reply(await leaderboardPage(api, context)),
  });

  return {
    leaderboard({ query }) {
      const { version, final, renewable } = boardOf(api, query);
      const key = JSON.stringify([version, final, renewable, query]);
      return pages.forceFetch(key, { context: query });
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
