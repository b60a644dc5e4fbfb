import { PROBLEMS } from '@restat/contracts';
import type { ErrorRequestHandler, Request, RequestHandler } from 'express';
import { Counter } from 'prom-client';
import type { Api } from '../api.ts';
import { clientOf } from './client-limits.ts';
import { FairQueue, type QueuedRequest } from './fair-queue.ts';
import { ProblemError } from './problem.ts';

const AT_ONCE = 32;
/** As many as a browser sends over HTTP/1.1. */
const AT_ONCE_PER_CLIENT = 6;
const RETRY_AFTER_SECONDS = 2;

/** Each kind has its own queue, so that reads cannot hold up clicks. */
type Kind = 'read' | 'page' | 'picture' | 'change' | 'health';

function kindOf({ method, path }: Request): Kind {
  if ((method !== 'GET' && method !== 'HEAD') || path.startsWith('/api/admin/')) return 'change';
  if (path.startsWith('/api/')) return 'read';
  if (path.startsWith('/art/')) return 'picture';
  return path === '/healthz' || path === '/readyz' ? 'health' : 'page';
}

/** Gives each client a fair turn at the process, and refuses what has waited too long for one. */
export function admission({ config, limits, metrics }: Api): RequestHandler {
  const refusals = new Counter({
    name: 'restat_refused_requests_total',
    help: "Requests refused for overload, or behind too many of their client's own.",
    labelNames: ['kind', 'code'],
    registers: [metrics],
  });
  const atOncePerClient = limits.enabled ? AT_ONCE_PER_CLIENT : Infinity;
  const queueOf = (atOnce: number, maxWaitMs: number): FairQueue =>
    new FairQueue({ atOnce, atOncePerClient, maxWaitMs });
  const queues: Record<Kind, FairQueue> = {
    read: queueOf(AT_ONCE, 1000),
    // A page asks for a refused read again, but cannot do so for its own scripts.
    page: queueOf(AT_ONCE, 5000),
    picture: queueOf(AT_ONCE, 5000),
    // These wait only for their own client's requests, so no crowd can have them refused.
    change: queueOf(Infinity, 5000),
    health: queueOf(Infinity, 5000),
  };

  return (request, response, next) => {
    const kind = kindOf(request);
    const client = clientOf(request, config);
    function refuse(ownFault: boolean): void {
      const code = ownFault ? 'rate_limited' : 'overloaded';
      refusals.inc({ kind, code });
      next(new ProblemError(code, { retryAfterSeconds: RETRY_AFTER_SECONDS }));
    }

    if (response.closed) return;
    const queue = queues[kind];
    const queued: QueuedRequest = { client, start: next, refuse };
    response.on('close', () => queue.remove(queued));
    queue.add(queued);
  };
}

/** A browser that is refused a page for now is told why, and asks again by itself. */
export const reloadRefusedPage: ErrorRequestHandler = (error: unknown, request, response, next) => {
  const { method, path, headers } = request;
  const isPage =
    method === 'GET' && !path.startsWith('/api/') && headers.accept?.includes('text/html');
  if (!isPage || !(error instanceof ProblemError) || !error.extra.retryAfterSeconds)
    return next(error);
  const { status, title } = PROBLEMS[error.code];
  const seconds = String(error.extra.retryAfterSeconds);
  // An overlay's text would be on stream.
  const text = path.startsWith('/overlay/') ? '' : `<p>${title}. Trying again…</p>`;
  response
    .status(status)
    .set({ 'Retry-After': seconds, Refresh: seconds, 'Cache-Control': 'no-store' })
    .send(`<!doctype html><html lang="en"><title>${title}</title>${text}</html>`);
};
