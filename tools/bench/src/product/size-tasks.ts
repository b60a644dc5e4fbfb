import { LiveSessions, runLiveTask } from '@restat/live';
import { FLUSH_BATCH, flushBatch, scheduleRebuildDuty } from '@restat/renewals';
import { jobId, queueDueJob, renewalId } from '@restat/work';
import { onError } from '../stage.ts';
import { type Figure, figuresOf, percentile } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import type { Resident } from './population.ts';
import type { Product } from './product.ts';
import { addPending, renewalEntries } from './renewal-entries.ts';
import { elapsedMs } from './usage.ts';

const LIVE_SESSIONS = 100;

function taskFigures(name: string, timesMs: number[]): Figure[] {
  const [p50, p99] = [percentile(timesMs, 0.5), percentile(timesMs, 0.99)];
  return figuresOf(`task: ${name}`, [{ 'cold p50 ms': p50, 'cold p99 ms': p99 }]);
}

async function timed(
  name: string,
  count: number,
  run: (index: number) => Promise<unknown>,
): Promise<Figure[]> {
  const timesMs: number[] = [];
  await inFlight(1, count, async (index) => timesMs.push(await elapsedMs(() => run(index))));
  return taskFigures(name, timesMs);
}

/** Through the worker, with a full ladder. */
export async function timeSiteJobs({ sim, services }: Product, rounds: number): Promise<Figure[]> {
  for (let place = 0; place < 1000; place++)
    sim.addPlayer(`Ranked${place}`, { games: 1, rp: 10_000 - place });
  const timeJob = (kind: 'catalog' | 'leaderboard'): Promise<Figure[]> =>
    timed(kind, rounds, async () => {
      const options = { lane: 'import', timeoutMs: 30_000 } as const;
      const result = await services.queue.request(jobId(kind), options);
      if (result.type !== 'done' || result.outcome.status !== 'done')
        throw new Error(`The ${kind} job ended as ${JSON.stringify(result)}`);
    });
  await services.queue.listen({ onError });
  try {
    return [...(await timeJob('catalog')), ...(await timeJob('leaderboard'))];
  } finally {
    services.queue.close();
  }
}

/** The scheduler's own code, run here so that each task can be timed alone. */
export async function timeDuties(
  { sim, store, services }: Product,
  residents: Resident[],
  rounds: number,
): Promise<Figure[]> {
  const someone = (index: number): number => residents[index % residents.length]!.id;
  // Their renewals are only queued, so that no worker runs meanwhile.
  await services.queue.pause();

  const rebuild = scheduleRebuildDuty(services);
  const stepsMs: number[] = [];
  for (let more = true; more;)
    stepsMs.push(await elapsedMs(async () => (more = (await rebuild.step()).state !== 'idle')));

  const nextEntry = await renewalEntries(sim);
  const flushesMs: number[] = [];
  while ((await flushBatch(services)).entries > 0);
  for (let round = 0; round < rounds; round++) {
    await inFlight(8, FLUSH_BATCH, (index) =>
      addPending(store, someone(round * FLUSH_BATCH + index), nextEntry()),
    );
    flushesMs.push(await elapsedMs(() => flushBatch(services)));
  }

  const live = new LiveSessions(store, services.config);
  const context = { live, services };
  await inFlight(1, LIVE_SESSIONS, (index) =>
    live.heard({ kind: 'channel', playerId: someone(index) }, 'bench'),
  );
  const liveTask = (prefix: string) => (index: number) =>
    runLiveTask(context, `${prefix}:${someone(index)}`);

  return [
    ...taskFigures('schedule rebuild, a step', stepsMs),
    ...taskFigures('schedule rebuild, in all', [stepsMs.reduce((sum, ms) => sum + ms)]),
    ...taskFigures(`flush of ${FLUSH_BATCH} renewals`, flushesMs),
    ...(await timed('queue a due renewal', 200, (at) =>
      queueDueJob(services, renewalId(someone(at))),
    )),
    ...(await timed('settle a live session', LIVE_SESSIONS, liveTask('channel'))),
    ...(await timed(`renew 1 of ${LIVE_SESSIONS} live`, LIVE_SESSIONS, liveTask('renew'))),
  ];
}
