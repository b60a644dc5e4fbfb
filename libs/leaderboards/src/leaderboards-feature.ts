import { MINUTE_MS } from '@restat/stats';
import { type Feature, jobId, repeatingJobDuty } from '@restat/work';
import { fetchPastLeaderboard, refreshLeaderboard } from './refresh-leaderboard.ts';
import { dropFromLeaderboards, leaderboardsNaming } from './stored-boards.ts';

declare module '@restat/work' {
  interface JobSubjects {
    /** Without a season, the newest boards. */
    leaderboard: [seasonId?: number];
  }
}

export const leaderboardsFeature: Feature = {
  jobs: {
    leaderboard: {
      title: (seasonId) => (seasonId ? `Leaderboard of season ID ${seasonId}` : 'Leaderboard'),
      run: (work, seasonId) =>
        seasonId ? fetchPastLeaderboard(work, Number(seasonId)) : refreshLeaderboard(work),
      repeatMs: () => 10 * MINUTE_MS,
    },
  },
  duties: { leaderboards: (services) => repeatingJobDuty(services, jobId('leaderboard')) },
  erase: {
    async describe({ store }, { hashes }) {
      const naming = await leaderboardsNaming(store.db, new Set(hashes));
      return naming.length > 0 ? ['Their place on the leaderboard'] : [];
    },
    remove: dropFromLeaderboards,
  },
};
