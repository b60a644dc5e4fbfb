import { type ProblemCode, PROBLEMS } from '@restat/contracts';
import { isOutage } from '@restat/db';
import { UpstreamError } from '@restat/eternal-return';
import { backoffMs, type DeadLetter, type JobResult } from '@restat/redis-queues';
import { describeError } from '@restat/runtime';
import { splitJobId } from './job-id.ts';
import { jobKindOf } from './job-kinds.ts';
import { failed, type Outcome } from './outcome.ts';
import { probe } from './probe.ts';
import { isClick, type Lane, type Services } from './services.ts';
import { outageOf } from './verdict.ts';
import type { Work } from './work.ts';

const QUICK = { attempts: 3, baseMs: 500, capMs: 2000 };
const PATIENT = { attempts: 12, baseMs: 1000, capMs: 10 * 60_000 };

const RETRIES: Record<Exclude<Lane, 'census'>, typeof QUICK> = {
  // Someone is waiting for a click, and would rather hear the reason soon.
  click: QUICK,
  burst: QUICK,
  // An overlay stands still for as long as its renewal waits.
  live: { ...PATIENT, capMs: 10_000 },
  import: PATIENT,
  background: PATIENT,
};

/** Runs a job. `error` is what made it wait, retry or give up. A bug is thrown. */
export async function runJob(work: Work): Promise<{ result: JobResult<Outcome>; error?: unknown }> {
  const { id } = work.job;
  const kind = jobKindOf(work, id);
  if (!kind) throw new TypeError(`Unknown kind of job: ${splitJobId(id).kind}`);
  try {
    // The probe's own job waits behind every click, and those would all fail first.
    if (isClick(work.job.lane)) await probe(work);
    const outcome = (await kind.run(work, splitJobId(id).subject)) ?? { status: 'done' };
    return { result: outcome === 'again' ? { type: 'again' } : ending(outcome) };
  } catch (error) {
    return { result: await afterFailure(work, error), error };
  }
}

/** "Not found" answers what a dead letter left open. An outage or maintenance does not. */
function ending(outcome: Outcome): JobResult<Outcome> {
  const unanswered = outcome.status === 'failed' && PROBLEMS[outcome.reason].status >= 500;
  return { type: unanswered ? 'fail' : 'done', outcome };
}

/** Queues dead letters' jobs again, in a lane that waits out an outage. A letter goes when its job succeeds. */
export async function retryDeadLetters(
  { queue }: Services,
  letters: DeadLetter<Lane>[],
): Promise<void> {
  await Promise.all(
    letters.map(({ id, lane }) => queue.push(id, { lane: isClick(lane) ? 'import' : lane })),
  );
}

async function afterFailure(
  { job, budget, verdict }: Work,
  error: unknown,
): Promise<JobResult<Outcome>> {
  const upstream = error instanceof UpstreamError ? error : null;
  if (!upstream && !isOutage(error)) throw error;
  if (upstream?.fault === 'throttled') {
    // If Redis is away, nothing can be claimed either.
    await budget.throttled(upstream.retryAfterMs).catch(() => {});
    return { type: 'wait', note: 'throttled' };
  }
  const outage = upstream && (await verdict.read().catch(() => null))?.outage;
  if (outage) return isClick(job.lane) ? ending(failed(outage)) : { type: 'wait', note: outage };

  const note: ProblemCode = upstream ? 'upstream_down' : 'store_unavailable';
  const retries = job.lane === 'census' ? null : RETRIES[job.lane];
  if (retries && job.attempt < retries.attempts)
    return { type: 'retry', delayMs: backoffMs(job.attempt, retries), note };
  // A refusal can be a passing one, so the key is only blamed once it has lasted.
  const outcome = failed(upstream ? outageOf(upstream) : note, describeError(error));
  // The census hands out again whatever it still lacks, so it needs no dead letter.
  if (!retries) return ending(outcome);
  return { type: 'giveUp', outcome, reason: `${outcome.reason}: ${outcome.detail}` };
}
