import { peekPlayer } from '@restat/players';
import { DAY_MS } from '@restat/stats';
import type { Feature, JobKind, Services, Work } from '@restat/work';
import { forgetPerson } from './forget-person.ts';
import { fetchGame } from './jobs/fetch-game.ts';
import { importHistory } from './jobs/import-history.ts';
import { renewalIntervalMs } from './jobs/periodic.ts';
import { recheckHistory } from './jobs/recheck-history.ts';
import { refreshRank } from './jobs/refresh-rank.ts';
import { refreshSeasons } from './jobs/refresh-seasons.ts';
import { renewById, renewByNickname } from './jobs/renew-player.ts';
import { flushDuty } from './pending/flush-duty.ts';
import { scheduleRebuildDuty } from './rebuild-schedule.ts';

declare module '@restat/work' {
  interface JobSubjects {
    history: [playerId: number];
    rank: [playerId: number];
    seasons: [playerId: number];
    recheck: [playerId: number, before?: number];
    game: [gameId: number];
  }
}

function playerJob(
  title: string,
  run: (work: Work, playerId: number, more?: number) => ReturnType<JobKind['run']>,
): JobKind {
  return {
    ofPlayer: true,
    title: (nickname) => `${title} of ${nickname}`,
    run(work, subject) {
      const [playerId = 0, more] = subject.split(':').map(Number);
      return run(work, playerId, more);
    },
  };
}

export const renewalsFeature: Feature = {
  jobs: {
    renewal: {
      ...playerJob('Renewal', renewById),
      dueLane: 'background',
      repeatMs: fallbackIntervalMs,
    },
    lookup: { title: (nickname) => `Lookup of ${nickname}`, run: renewByNickname },
    history: playerJob('Import', importHistory),
    rank: playerJob('Rank', refreshRank),
    seasons: playerJob('Past seasons', refreshSeasons),
    recheck: { ...playerJob('Second look at older games', recheckHistory), dueLane: 'background' },
    game: { title: (id) => `Game ${id}`, run: (work, id) => fetchGame(work, Number(id)) },
  },
  duties: { flush: flushDuty, 'schedule-rebuild': scheduleRebuildDuty },
  erase: { remove: forgetPerson },
  tables: ['set_aside_rows'],
};

/** A renewal that succeeds sets its own next time. This one stands if it fails in any way. */
async function fallbackIntervalMs({ store }: Services, playerId: string): Promise<number> {
  const player = await peekPlayer(store, Number(playerId));
  return Math.min(DAY_MS, player ? renewalIntervalMs(player.state) : DAY_MS);
}
