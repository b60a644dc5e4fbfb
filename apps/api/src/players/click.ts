import { randomUUID } from 'node:crypto';
import { unfinished } from '@restat/renewals';
import type { Outcome } from '@restat/work';
import type { Api } from '../api.ts';
import { clientOf } from '../http/client-limits.ts';
import type { Exchange } from '../http/mount-routes.ts';
import { ProblemError } from '../http/problem.ts';
import { Reply } from '../http/reply.ts';

/**
 * Queues a job in the click lane and, if asked to, waits for it. Resolves to its outcome, or to
 * the 202 to send if it has none yet. A failure is thrown as its problem.
 */
export async function click(
  api: Api,
  { request, response }: Exchange,
  jobId: string,
  wait: boolean,
): Promise<Exclude<Outcome, { status: 'failed' }> | Reply> {
  const { config, log } = api;
  const { queue } = api.services;
  if (api.backlog.full) throw new ProblemError('backlog_full', { retryAfterSeconds: 30 });

  const traceId = randomUUID();
  response.setHeader('X-Request-Id', traceId);
  const options = {
    lane: 'click',
    client: clientOf(request, config),
    trace: traceId,
    limit: config.MAX_QUEUED_CLICKS,
  } as const;
  const gone = new AbortController();
  response.once('close', () => response.writableFinished || gone.abort());
  const queued = wait
    ? queue.request(jobId, {
        ...options,
        timeoutMs: config.RENEW_TIMEOUT_SECONDS * 1000,
        signal: gone.signal,
      })
    : queue
        .push(jobId, options)
        .then(({ accepted }) => ({ type: accepted ? 'timeout' : 'full' }) as const);
  // After the push has left, so that replicas that hear of it find the job.
  setImmediate(() => void api.store.events.publish({ jobId }).catch(api.tolerate));
  const result = await queued;
  log.info(
    { traceId, job: jobId, result: result.type === 'timeout' ? 'queued' : result.type },
    'renewal requested',
  );
  if (result.type === 'full')
    throw new ProblemError('queue_full', {
      retryAfterSeconds: Math.ceil(Math.max(5, 10 / config.ER_API_RPS)),
    });

  let outcome = result.type === 'done' ? result.outcome : null;
  if (!outcome) {
    const status = await queue.status(jobId);
    if (!wait || status?.state !== 'done')
      return new Reply(
        (await unfinished(api.services, status)) ?? {
          status: status ? 'running' : 'queued',
          position: 0,
        },
        202,
      );
    outcome = status.outcome;
  }
  if (outcome.status === 'failed') throw new ProblemError(outcome.reason);
  return outcome;
}
