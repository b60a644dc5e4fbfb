import type { Problem, ProblemCode } from '@restat/contracts';
import { noteServerTime, serverNow } from './server-clock.ts';

export { groupPath, multiPath, playerPath, withQuery } from '@restat/contracts/pages';

/** `unreachable` is the one failure that the server cannot report itself. */
export type FailureCode = ProblemCode | 'unreachable';

const MAX_BUSY_SECONDS = 10;

export class RequestError extends Error {
  /** When the server said to come back, on its own clock. */
  readonly retryAtMs: number | undefined;

  constructor(
    readonly code: FailureCode,
    readonly problem?: Problem,
  ) {
    super(problem?.detail ?? problem?.title ?? 'The site cannot be reached');
    const seconds = problem?.retryAfterSeconds;
    this.retryAtMs = seconds && serverNow() + seconds * 1000;
  }

  /** If the visitor has used up an allowance, how long they have to wait for it. */
  get limitedMs(): number | undefined {
    return this.problem?.status === 429 ? (this.problem.retryAfterSeconds ?? 1) * 1000 : undefined;
  }

  /** Asking again would get the same answer. */
  get definite(): boolean {
    return this.problem !== undefined && this.problem.status < 500 && this.problem.status !== 429;
  }

  /** If the site is only busy for a moment, how long it asks us to wait. */
  get busyMs(): number | undefined {
    const seconds = this.problem?.retryAfterSeconds ?? Infinity;
    const busy = this.code === 'overloaded' || this.code === 'rate_limited';
    return busy && seconds <= MAX_BUSY_SECONDS ? seconds * 1000 : undefined;
  }
}

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  body?: object;
  adminToken?: string;
  signal?: AbortSignal;
}

type Transport = (path: string, options: RequestOptions) => Promise<unknown>;

let transport: Transport = overNetwork;

/** For the server. It holds for the requests that `run` makes before its first `await`. */
export function withTransport<Result>(other: Transport, run: () => Result): Result {
  transport = other;
  try {
    return run();
  } finally {
    transport = overNetwork;
  }
}

export function request<Reply = void>(path: string, options: RequestOptions = {}): Promise<Reply> {
  return transport(path, options) as Promise<Reply>;
}

async function overNetwork(
  path: string,
  { method, body, adminToken, signal }: RequestOptions,
): Promise<unknown> {
  try {
    const response = await fetch(path, {
      method,
      signal,
      cache: 'no-cache',
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { 'content-type': 'application/json' }),
        ...(adminToken && { authorization: `Bearer ${adminToken}` }),
      },
    });
    noteServerTime(Date.parse(response.headers.get('date') ?? ''));
    if (response.status === 204) return undefined;
    const reply = await response.json();
    if (response.ok) return reply;
    throw reply.code ? new RequestError(reply.code, reply) : new RequestError('unreachable');
  } catch (error) {
    // Anything else is a lost connection, or a proxy's own error page.
    throw error instanceof RequestError ? error : new RequestError('unreachable');
  }
}
