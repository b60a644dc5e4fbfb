import { QUEUE_PREFIX } from '@restat/db';
import { isImporting, recordedPlayersAfter } from '@restat/players';
import { DAY_MS } from '@restat/stats';
import { type Duty, IDLE, jobId, MORE, renewalId, type Services } from '@restat/work';
import { renewalDueInMs } from './jobs/periodic.ts';
import { unfinishedGameIds } from './pending/load-match.ts';

/** Holds the id up to which the schedule has been rebuilt. A wipe takes it along. */
const PROGRESS_KEY = `${QUEUE_PREFIX}schedule-rebuilt`;
const FINISHED = 'finished';
const PAGE = 500;

/**
 * Puts every player of Postgres back in the schedule, and every unfinished import and game back in the
 * queue, wherever Redis has lost them. It changes nothing that is still there.
 */
export function scheduleRebuildDuty(services: Services): Duty {
  const { redis } = services.store;
  let startedAt = 0;
  // A restart or a failover can lose recent writes and still keep the progress mark.
  const distrust = (): void => void (startedAt = 0);
  redis.on('ready', distrust);
  return {
    everyMs: 2000,
    async step() {
      let progress = await redis.get(PROGRESS_KEY);
      if (progress === null || Date.now() - startedAt > DAY_MS) {
        await redis.set(PROGRESS_KEY, (progress = '0'));
        startedAt = Date.now();
      }
      if (progress === FINISHED) return IDLE;
      await rebuildPage(services, progress);
      return MORE;
    },
    stop: () => void redis.off('ready', distrust),
  };
}

async function rebuildPage(
  { store, schedule, queue, config }: Services,
  progress: string,
): Promise<void> {
  const players = await recordedPlayersAfter(store.db, Number(progress), PAGE);
  const periodic = players.map(({ id, state }): [string, number] => [
    renewalId(id),
    Math.max(0, renewalDueInMs(state)),
  ]);
  const games = progress === '0' ? await unfinishedGameIds(store.db) : [];
  await Promise.all([
    ...games.map((gameId) => schedule.schedule(jobId('game', gameId), 0, 'ifAbsent')),
    ...(config.PERIODIC_RENEWAL ? periodic : []).map(([id, delayMs]) =>
      schedule.schedule(id, delayMs, 'ifAbsent'),
    ),
    ...players
      .filter(({ state }) => isImporting(state))
      .map(({ id }) => queue.push(jobId('history', id), { lane: 'import' })),
  ]);
  // XX: if Redis was wiped meanwhile, the mark stays away and the next step starts over.
  await store.redis.set(PROGRESS_KEY, players[PAGE - 1]?.id ?? FINISHED, 'XX');
}
