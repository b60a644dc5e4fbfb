import type { Renewal, RenewReply, Unfinished } from '@restat/contracts';
import type { FailureCode } from '../api/request.ts';

export type Report =
  | Exclude<Renewal, { status: 'failed' }>
  | RenewReply
  | { status: 'failed'; reason: FailureCode; retryAtMs?: number };

export interface Progress {
  /** Our own request is open. */
  asking: boolean;
  /** The visitor asked, and has had no outcome yet. */
  awaited: boolean;
  report: Report | null;
}

export type ProgressEvent =
  | { type: 'asked' }
  /** The reply to our own request. */
  | { type: 'answered'; report: Report }
  /** What a push or a poll says of the player's latest renewal, whoever started it. */
  | { type: 'observed'; renewal: Renewal | null; nowMs: number };

export const NO_PROGRESS: Progress = { asking: false, awaited: false, report: null };

/** An outcome older than this is history when the page opens, not news. */
const NEWS_MS = 30_000;

export function isUnfinished(report: Report | null): report is Unfinished {
  return report?.status === 'queued' || report?.status === 'running';
}

/** Merges three sources that race each other: our request, the socket and polling. */
export function advance(progress: Progress, event: ProgressEvent): Progress {
  if (event.type === 'asked') {
    return {
      asking: true,
      awaited: true,
      report: isUnfinished(progress.report) ? progress.report : null,
    };
  }
  if (event.type === 'answered') {
    return { asking: false, awaited: isUnfinished(event.report), report: event.report };
  }
  const { renewal, nowMs } = event;
  if (isUnfinished(renewal)) return { ...progress, report: renewal };
  // An outcome seen now may be the previous one; the open request will bring its own.
  if (progress.asking) return progress;
  if (renewal === null) {
    if (!isUnfinished(progress.report)) return progress;
    return progress.awaited
      ? { ...NO_PROGRESS, report: { status: 'failed', reason: 'renewal_not_found' } }
      : NO_PROGRESS;
  }
  const old = renewal.status === 'renewed' && nowMs - Date.parse(renewal.renewedAt) > NEWS_MS;
  if (old && !progress.awaited) return isUnfinished(progress.report) ? NO_PROGRESS : progress;
  return { ...NO_PROGRESS, report: renewal };
}
