import { EternalReturn, Transport } from '@restat/eternal-return';
import type { Job, JobResult, RunningLoop } from '@restat/redis-queues';
import { describeError, errorReporter } from '@restat/runtime';
import { Counter, Histogram } from 'prom-client';
import { Backlog } from './backlog.ts';
import { splitJobId } from './job-id.ts';
import { OutageWatch } from './outage-watch.ts';
import type { Outcome } from './outcome.ts';
import { runJob } from './run-job.ts';
import type { Lane, Services } from './services.ts';

/** A job is claimed only with a slot of the budget, so this only has to cover the calls in flight. */
const CONCURRENCY = 64;
const DRAIN_MS = 5000;

/** Takes every feature's jobs from the queue until it is stopped. */
export function startWorker(services: Services): RunningLoop {
  const { config, log, queue } = services;
  const backlog = new Backlog(services, errorReporter(log, 'measuring the backlog'));
  const outages = new OutageWatch(services, errorReporter(log, "following the game's health"));
  const worker = queue.work({
    handler: createJobHandler(services, new Transport(config.ER_API_TIMEOUT_SECONDS * 1000)),
    concurrency: CONCURRENCY,
    canClaim: () => backlog.servedLanes.filter((lane) => outages.serves(lane)),
    onError: errorReporter(log, 'working the queue'),
  });
  return {
    get lastStepAt() {
      return worker.lastStepAt;
    },
    stop: async () =>
      void (await Promise.all([worker.stop(DRAIN_MS), backlog.stop(), outages.stop()])),
  };
}

/** Runs jobs with the game's client, and logs and counts how each ended. */
function createJobHandler(
  services: Services,
  transport: Transport,
): (job: Job<Lane>) => Promise<JobResult<Outcome>> {
  const { config, log, metrics } = services;
  const registers = [metrics];
  const jobs = new Counter({
    name: 'restat_jobs_total',
    help: 'Runs of jobs, by how they ended.',
    labelNames: ['kind', 'lane', 'result'],
    registers,
  });
  const seconds = new Histogram({
    name: 'restat_job_seconds',
    help: 'How long jobs ran.',
    labelNames: ['kind'],
    registers,
  });
  const client = { url: config.ER_API_URL ?? '', key: config.ER_API_KEY ?? 'demo', transport };

  return async (job) => {
    const startedAt = performance.now();
    const api = new EternalReturn({ ...client, ...services.verdict.guard(job) });
    const { result, error } = await runJob({ ...services, job, api });

    const ms = Math.round(performance.now() - startedAt);
    const { kind } = splitJobId(job.id);
    const { lane, attempt, trace: traceId } = job;
    const ending = describeResult(result);
    jobs.inc({ kind, lane, result: ending.result });
    seconds.observe({ kind }, ms / 1000);
    const line = { traceId, job: job.id, lane, attempt, ms, ...ending };
    if (error)
      log.warn(
        { ...line, cause: describeError(error) },
        result.type === 'giveUp' ? 'job gave up' : 'job will run again',
      );
    else log[lane === 'census' ? 'debug' : 'info'](line, 'job ran');
    return result;
  };
}

function describeResult(result: JobResult<Outcome>): { result: string; newGames?: number } {
  if (result.type === 'again') return { result: 'more' };
  if (result.type === 'wait' || result.type === 'retry') return { result: result.note };
  const { outcome } = result;
  if (outcome.status !== 'renewed')
    return { result: outcome.status === 'failed' ? outcome.reason : 'done' };
  return {
    result: outcome.noRecentGames ? 'no_recent_games' : 'renewed',
    newGames: outcome.newGames,
  };
}
