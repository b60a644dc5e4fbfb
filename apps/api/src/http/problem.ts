import { type Problem, type ProblemCode, PROBLEMS } from '@restat/contracts';
import { isOutage } from '@restat/db';
import { AmbiguousNickname } from '@restat/erasure';
import { errorReporter, type Log } from '@restat/runtime';
import type { ErrorRequestHandler, Response } from 'express';

export class ProblemError extends Error {
  constructor(
    readonly code: ProblemCode,
    readonly extra: Pick<Problem, 'detail' | 'retryAfterSeconds' | 'renamedTo'> = {},
  ) {
    super(PROBLEMS[code].title);
  }
}

const DEFAULT_RETRY_AFTER_SECONDS = 5;

export function asProblem(error: unknown): ProblemError {
  if (error instanceof ProblemError) return error;
  if (error instanceof AmbiguousNickname)
    return new ProblemError('invalid_request', { detail: error.message });
  // Express's own messages quote the request, which may hold a secret.
  const { status = 500 } = error as { status?: number };
  if (status === 413) return new ProblemError('body_too_large');
  if (status === 404) return new ProblemError('not_found');
  if (status < 500) {
    const detail =
      error instanceof URIError
        ? 'The path is not percent-encoded UTF-8'
        : 'The request cannot be read';
    return new ProblemError('invalid_request', { detail });
  }
  return new ProblemError(isOutage(error) ? 'store_unavailable' : 'internal_error');
}

/** The one place where errors become replies. It logs no URL: some hold a secret. */
export function problemFilter(log: Log, send = sendDocument): ErrorRequestHandler {
  const reportOutage = errorReporter(log, 'a request');
  return (error: unknown, _request, response, _next) => {
    if (response.headersSent) return void response.destroy();
    const problem = asProblem(error);
    if (problem.code === 'internal_error') log.error({ err: error }, 'a request failed');
    else if (problem.code === 'store_unavailable') reportOutage(error);
    send(response, problem);
  };
}

export function problemDocument({ code, extra }: ProblemError): Problem {
  const problem: Problem = { type: `/api/docs#${code}`, ...PROBLEMS[code], code, ...extra };
  if (problem.status === 503) problem.retryAfterSeconds ??= DEFAULT_RETRY_AFTER_SECONDS;
  return problem;
}

function sendDocument(response: Response, error: ProblemError): void {
  const problem = problemDocument(error);
  if (problem.retryAfterSeconds) response.set('Retry-After', String(problem.retryAfterSeconds));
  if (problem.code === 'unauthorized') response.set('WWW-Authenticate', 'Bearer');
  response.status(problem.status).set('Cache-Control', 'no-store').type('application/problem+json');
  response.end(JSON.stringify(problem));
}
