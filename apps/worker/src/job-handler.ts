import { EternalReturn, type Transport } from '@restat/eternal-return';
import type { Job, JobResult } from '@restat/redis-queues';
import { describeError } from '@restat/runtime';
import { type Lane, type Outcome, runJob, type Services, splitJobId } from '@restat/work';
import { Counter, Histogram } from 'prom-client';

/** Runs jobs with the game's client, and logs and counts how each ended. */
export function createJobHandler(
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
