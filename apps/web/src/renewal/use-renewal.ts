import type { Renewal, RenewReply, Unfinished } from '@restat/contracts';
import type { Drawing } from '@restat/contracts/drawing';
import { useCallback, useEffect, useReducer } from 'react';
import { playerPath, request, type RequestError, withQuery } from '../api/request.ts';
import { serverNow } from '../api/server-clock.ts';
import { useDrawing } from '../drawing/drawn.ts';
import { advance, isUnfinished, NO_PROGRESS, type Progress, type Report } from './progress.ts';

export interface RenewalControl extends Progress {
  renew: () => void;
  /** Takes what the socket pushed. */
  observe: (renewal: Renewal | null) => void;
  /** Asks once what the socket would have pushed. */
  poll: () => void;
}

interface RenewalOptions {
  /** Whether a socket is bringing progress; polling is then only a safety net. */
  pushed: boolean;
  exact?: boolean;
  /** False leaves no request open while the renewal runs. */
  wait?: boolean;
}

export function useRenewal(
  nickname: string,
  { pushed, exact, wait = true }: RenewalOptions,
): RenewalControl {
  const [progress, dispatch] = useReducer(advance, useDrawing(), (drawing) =>
    exact ? NO_PROGRESS : progressOfForm(drawing),
  );
  const path = `/api${playerPath(nickname)}`;

  const renew = useCallback(() => {
    dispatch({ type: 'asked' });
    const url = withQuery(`${path}/renew`, {
      exact: exact ? 1 : undefined,
      wait: wait ? undefined : 0,
    });
    void request<RenewReply | Unfinished>(url, { method: 'POST' })
      .catch(failureReport)
      .then((report) => dispatch({ type: 'answered', report }));
  }, [path, exact, wait]);

  const observe = useCallback((renewal: Renewal | null) => {
    dispatch({ type: 'observed', renewal, nowMs: serverNow() });
  }, []);

  const poll = useCallback(() => {
    request<Renewal>(`${path}/renewal`).then(observe, (error: RequestError) => {
      if (error.problem?.status === 404) observe(null);
    });
  }, [path, observe]);

  const underWay = progress.asking || isUnfinished(progress.report);
  useEffect(() => {
    if (!underWay) return;
    const timer = setInterval(poll, pushed ? 5000 : 1000);
    return () => clearInterval(timer);
  }, [underWay, pushed, poll]);

  return { ...progress, renew, observe, poll };
}

/** A page that answers the Renew form begins with what the server was told. */
function progressOfForm(drawing: Drawing | null): Progress {
  if (!drawing?.renewal) return NO_PROGRESS;
  const { renewal, drawnAt } = drawing;
  if (!('code' in renewal)) return advance(NO_PROGRESS, { type: 'answered', report: renewal });
  const { code: reason, retryAfterSeconds: seconds } = renewal;
  const retryAtMs = seconds && drawnAt + seconds * 1000;
  return { ...NO_PROGRESS, report: { status: 'failed', reason, retryAtMs } };
}

function failureReport({ code, retryAtMs }: RequestError): Report {
  return { status: 'failed', reason: code, retryAtMs };
}
