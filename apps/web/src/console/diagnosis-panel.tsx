import type { Diagnosis } from '@restat/contracts';
import type { ReactNode } from 'react';
import { playerPath } from '../api/request.ts';
import { Panel } from '../controls/panel.tsx';
import { useFormat } from '../language/format.ts';
import { useAdminCall } from './admin-api.ts';
import { NicknameForm } from './nickname-form.tsx';

export function DiagnosisPanel(): ReactNode {
  const { dateTime } = useFormat();
  const call = useAdminCall<Diagnosis>();
  const diagnosis = call.data;
  const absent = (word: string): string => (diagnosis?.readable ? word : 'not known now');
  return (
    <Panel title="Why is this player stale?">
      <div className="panel-body">
        <NicknameForm
          label="Nickname to diagnose"
          action="Diagnose"
          busy={call.isPending}
          error={call.error?.message}
          onSubmit={(nickname) => call.mutate({ path: playerPath(nickname) })}
        />
        {diagnosis && (
          <div role="status">
            <b>{diagnosis.nickname}</b>
            <ul className="findings">
              {diagnosis.findings.map((finding) => (
                <li key={finding}>{finding}</li>
              ))}
            </ul>
            <small>
              Renewed: {diagnosis.renewedAt ? dateTime(diagnosis.renewedAt) : absent('never')} ·
              Next periodic renewal:{' '}
              {diagnosis.nextPeriodicAt ? dateTime(diagnosis.nextPeriodicAt) : absent('none')} ·
              Latest renewal: {diagnosis.renewal?.status ?? absent('none')}
            </small>
          </div>
        )}
      </div>
    </Panel>
  );
}
