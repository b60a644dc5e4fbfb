import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { RequestError } from '../api/request.ts';
import { useServerNow } from '../api/server-clock.ts';
import { Icon, type IconName } from '../art/icon.tsx';
import type { Reason } from '../language/problems.ts';
import { useTranslation } from '../language/translation.ts';

export function Skeleton({ height }: { height: number }): ReactNode {
  const { t } = useTranslation();
  return <div className="skeleton" style={{ height }} role="img" aria-label={t('shell.loading')} />;
}

interface BlankProps {
  icon?: IconName;
  title: string;
  hint?: string;
  children?: ReactNode;
}

/** Stands where content would, and says why there is none. */
export function Blank({ icon = 'empty', title, hint, children }: BlankProps): ReactNode {
  return (
    <div className="blank">
      <Icon name={icon} />
      <b>{title}</b>
      {hint && <p className="muted">{hint}</p>}
      {children}
    </div>
  );
}

/** A page left open across an upgrade can meet a code that it does not know. */
export function useReasonText(): (reason: Reason) => string {
  const { t } = useTranslation();
  return (reason) => t([`problem.${reason}`, 'problem.internal_error']);
}

/** Why a press of a button failed. A plea to slow down goes away when its wait is over. */
export function Refusal({
  code,
  retryAtMs = Infinity,
}: {
  code: Reason;
  retryAtMs?: number;
}): ReactNode {
  const reasonText = useReasonText();
  const waited = useServerNow(500) >= retryAtMs;
  return waited && (code === 'rate_limited' || code === 'import_limited') ? null : reasonText(code);
}

export function Failure({ error, retry }: { error: RequestError; retry: () => void }): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  return (
    <div role="alert">
      <Blank icon="alert" title={t('shell.failed')} hint={reasonText(error.code)}>
        {!error.definite && (
          <button className="button" onClick={() => retry()}>
            {t('shell.retry')}
          </button>
        )}
      </Blank>
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error' | 'isPlaceholderData'> & {
    refetch: () => unknown;
  };
  /** Of the skeleton; near that of the content, so that the page does not jump. */
  height: number;
  children: (data: Data) => ReactNode;
}

/**
 * Shows a query's own answer, never that of the filter or page before it. What was loaded once
 * stays on screen when a later fetch of the same thing fails.
 */
export function Loaded<Data>({ query, height, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined && !query.isPlaceholderData) return children(query.data);
  if (query.error) return <Failure error={query.error} retry={query.refetch} />;
  return <Skeleton height={height} />;
}

export function Notice({ busy, children }: { busy?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="notice" role="status">
      <Icon name={busy ? 'renew' : 'alert'} spinning={busy} />
      {children}
    </div>
  );
}
