import type { DelayQueue } from '@restat/redis-queues';
import { MINUTE_MS } from '@restat/stats';
import { type Duty, IDLE, queueStandstill, type Report, waiting } from './duty.ts';
import { splitJobId } from './job-id.ts';
import { jobKindOf } from './job-kinds.ts';
import { describeFailure } from './outcome.ts';
import type { Services } from './services.ts';

/** A duty that runs a delay queue's tasks as they come due. A task that throws runs again in a second. */
export function delayQueueDuty(
  tasks: DelayQueue,
  run: (key: string) => Promise<number | void>,
): Duty {
  let progressed = false;
  let fault: { error: unknown; at: number } | null = null;
  const consumer = tasks.consume({
    handler: (key) => run(key).finally(() => (progressed = true)),
    concurrency: 64,
    onError: (error) => (fault = { error, at: Date.now() }),
  });
  return {
    everyMs: 1000,
    async step() {
      if (fault && Date.now() - fault.at < 3000) throw fault.error;
      const { overdueMs } = await tasks.stats();
      const report: Report = progressed
        ? { state: 'working', progressed }
        : overdueMs > 0
          ? waiting('Tasks are overdue.')
          : IDLE;
      progressed = false;
      return report;
    },
    stop: () => consumer.stop(),
  };
}

/** Queues each job that the schedule says is due. */
export function scheduleDuty(services: Services): Duty {
  return delayQueueDuty(services.schedule, (id) => queueDueJob(services, id));
}

/** Resolves to when it is next due, if it repeats. */
export async function queueDueJob(services: Services, id: string): Promise<number | undefined> {
  const kind = jobKindOf(services, id);
  if (kind?.repeatMs && !services.config.PERIODIC_RENEWAL) return undefined;
  await services.queue.push(id, { lane: kind?.dueLane ?? 'import' });
  return kind?.repeatMs?.(services, splitJobId(id).subject);
}

/** A duty that keeps one repeating job in the schedule, and tells how it fares. */
export function repeatingJobDuty(services: Services, id: string): Duty {
  const { queue, schedule, config } = services;
  /** Undefined until the first step. */
  let fault: string | null | undefined;
  let endedAt = 0;
  return {
    everyMs: 2000,
    // It may wait behind a whole group's imports.
    patienceMs: 30 * MINUTE_MS,
    async step() {
      if (!config.PERIODIC_RENEWAL) return { state: 'paused', reason: 'PERIODIC_RENEWAL is off.' };
      if ((await schedule.dueInMs(id)) === null) await schedule.schedule(id, 0, 'ifAbsent');
      // An outcome is soon forgotten, so only a dead letter tells of a failure under the last leader.
      if (fault === undefined) {
        const letter = (await queue.deadLetters()).find((one) => one.id === id);
        fault = letter ? `Its job was given up (${letter.reason}).` : null;
      }
      const job = await queue.status(id);
      const held = job && job.state !== 'done' && (await queueStandstill(services));
      if (held) return held;
      if (job?.state === 'retrying')
        fault = "Its job has failed, and will be tried again. The worker's log says why.";
      if (job?.state === 'done')
        fault = job.outcome.status === 'failed' ? describeFailure(job.outcome) : null;
      if (fault) throw new Error(fault);
      if (job?.state !== 'done') return job ? waiting('Its job is in the queue.') : IDLE;
      // The age is read a little late each time, so only a clearly later end is another run's.
      const progressed = Date.now() - job.ageMs > endedAt + 1000;
      endedAt = Date.now() - job.ageMs;
      return progressed ? { state: 'working', progressed } : IDLE;
    },
  };
}
