import type { Renewal, RenewReply, Unfinished } from '@restat/contracts';
import { useCallback, useEffect, useReducer } from 'react';
import { playerPath, request, type RequestError, withQuery } from '../api/request.ts';
import { serverNow } from '../api/server-clock.ts';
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
  const [progress, dispatch] = useReducer(advance, NO_PROGRESS);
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

function failureReport({ code, retryAtMs }: RequestError): Report {
  return { status: 'failed', reason: code, retryAtMs };
}
