import './console.css';
import type { AdminStatus } from '@restat/contracts';
import { useQuery } from '@tanstack/react-query';
import { type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import { FieldForm } from '../controls/field-form.tsx';
import { Notice, Skeleton } from '../controls/states.tsx';
import { useTitle } from '../shell/title.ts';
import { useStored } from '../storage/stored-value.ts';
import { ActionButton } from './action-button.tsx';
import { adminToken, callAdmin, STATUS_KEY } from './admin-api.ts';
import { CensusTiles } from './census-tiles.tsx';
import { DeadLettersPanel } from './dead-letters-panel.tsx';
import { DiagnosisPanel } from './diagnosis-panel.tsx';
import { DutiesPanel } from './duties-panel.tsx';
import { ErasurePanel } from './erasure-panel.tsx';
import { GroupsPanel } from './groups-panel.tsx';
import { QueuePanels, QueueTiles } from './queue-panels.tsx';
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
        type="password"
        // A token must fit a header.
        pattern="[ -~]+"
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
    <div className="page console" onClickCapture={ignoreRepeatedClick}>
      <div className="row console-heading">
        <h1>Operator console</h1>
        {redis && (
          <>
            {/* Two buttons, so that pressing one twice cannot undo it. */}
            <ActionButton path="/pause" disabled={redis.paused}>
              Pause workers
            </ActionButton>
            <ActionButton path="/resume" disabled={!redis.paused}>
              Resume workers
            </ActionButton>
            <ActionButton path="/cache/clear" done={() => 'Cleared.'}>
              Clear cache
            </ActionButton>
          </>
        )}
        <button className="button quiet" onClick={() => adminToken.set('')}>
          Sign out
        </button>
      </div>
      {[
        ...(error ? [`${error.message}. These figures are not current.`] : []),
        ...(status?.alarms ?? []),
      ].map((alarm) => (
        <Notice key={alarm}>
          <p>{alarm}</p>
        </Notice>
      ))}
      {postgres?.rebuild && (
        <p className="muted">{postgres.rebuild}. Until it ends, figures may mix old and new.</p>
      )}
      {redis && <QueueTiles queues={redis} />}
      {postgres && <CensusTiles />}
      {status ? (
        <div className="console-panels">
          <DutiesPanel {...status} />
          <StatusCharts samples={samples} />
          {redis && <QueuePanels queues={redis} at={status.at} />}
          {redis && <DeadLettersPanel queues={redis} at={status.at} />}
          {postgres && <RecordPanels records={postgres} at={status.at} />}
          <GroupsPanel />
          <DiagnosisPanel />
          <ErasurePanel />
        </div>
      ) : (
        <Skeleton height={480} />
      )}
    </div>
  );
}

/** The second click would land on whatever the first put there, such as the next row's button. */
function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
