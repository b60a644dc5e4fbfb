import './console.css';
import type { AdminStatus } from '@restat/contracts';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { Notice, Skeleton } from '../controls/states.tsx';
import { useTitle } from '../shell/title.ts';
import { useStored } from '../storage/stored-value.ts';
import { ActionButton } from './action-button.tsx';
import { adminToken, callAdmin, STATUS_KEY } from './admin-api.ts';
import { FieldForm } from './field-form.tsx';
import { DiagnosisPanel, ErasurePanel } from './player-panels.tsx';
import { QueuePanels, QueueTiles, workerCount } from './queue-panels.tsx';
import { RecordPanels } from './record-panels.tsx';
import { addSample, type Sample } from './samples.ts';
import { StatusCharts } from './status-charts.tsx';

const POLL_MS = 1000;
const STATUS_TIMEOUT_MS = 10_000;

export function ConsolePage(): ReactNode {
  const token = useStored(adminToken);
  useTitle('Operator console');
  return <div lang="en">{token ? <Console key={token} token={token} /> : <SignIn />}</div>;
}

function SignIn({ error }: { error?: string }): ReactNode {
  return (
    <div className="card page sign-in">
      <h1>Operator console</h1>
      <p className="muted">
        Enter this site’s <code>ADMIN_TOKEN</code>, which <code>restat up</code> prints. It is kept
        until this tab closes.
      </p>
      <FieldForm
        label="Admin token"
        action="Sign in"
        secret
        error={error}
        onSubmit={adminToken.set}
      />
    </div>
  );
}

function Console({ token }: { token: string }): ReactNode {
  const { data: status, error } = useQuery({
    queryKey: [...STATUS_KEY, token],
    queryFn: () =>
      callAdmin<AdminStatus>({ path: '/status', signal: AbortSignal.timeout(STATUS_TIMEOUT_MS) }),
    refetchInterval: ({ state }) => !state.error?.definite && POLL_MS,
    refetchIntervalInBackground: true,
    retry: false,
    gcTime: 0,
  });
  const [samples, setSamples] = useState<readonly Sample[]>([]);
  useEffect(() => {
    if (status) setSamples((seen) => addSample(seen, status));
  }, [status]);

  if (error?.code === 'not_found')
    return <SignIn error="The console is off: ADMIN_TOKEN is not set." />;
  if (error?.definite) return <SignIn error={error.message} />;
  const { redis, postgres } = status ?? {};
  return (
    <div className="page console">
      <div className="row console-heading">
        <h1>Operator console</h1>
        {redis && (
          <ActionButton path={redis.paused ? '/resume' : '/pause'}>
            {redis.paused ? 'Resume workers' : 'Pause workers'}
          </ActionButton>
        )}
        {redis && (
          <ActionButton path="/cache/clear" done="Cleared.">
            Clear cache
          </ActionButton>
        )}
        <button className="button quiet" onClick={() => adminToken.set('')}>
          Sign out
        </button>
      </div>
      {[
        ...(error ? [`${error.message}. These figures are not current.`] : []),
        ...(status ? alarms(status) : []),
      ].map((alarm) => (
        <Notice key={alarm}>
          <p>{alarm}</p>
        </Notice>
      ))}
      {redis && <QueueTiles queues={redis} />}
      {status ? (
        <div className="console-panels">
          <StatusCharts samples={samples} />
          {redis && <QueuePanels queues={redis} at={status.at} />}
          {postgres && <RecordPanels records={postgres} at={status.at} />}
          <DiagnosisPanel />
          <ErasurePanel />
        </div>
      ) : (
        <Skeleton height={480} />
      )}
    </div>
  );
}

function alarms({ redis, postgres }: AdminStatus): string[] {
  return [
    !redis && 'Redis is down: renewals are refused, and profiles may be behind.',
    !postgres && 'Postgres is down: new games wait in Redis.',
    redis?.paused && 'Workers are paused: renewals wait in the queue.',
    redis && workerCount(redis) === 0 && 'No worker is running.',
    redis?.leader === null && 'No scheduler is leading: nothing is flushed or scheduled.',
  ].filter((alarm) => typeof alarm === 'string');
}
