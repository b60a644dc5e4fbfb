import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Navigate } from 'react-router';
import { playerPath } from '../api/request.ts';
import { RenewalStatus } from './renew-button.tsx';
import { useRenewal } from './use-renewal.ts';

/** The typed name found a stored player in another letter case, and may be somebody else's. */
export function ExactSpelling({ typed }: { typed: string }): ReactNode {
  const { t } = useTranslation();
  const renewal = useRenewal(typed, { pushed: false, exact: true });
  const { report } = renewal;
  if (report && 'nickname' in report) return <Navigate to={playerPath(report.nickname)} />;
  return (
    <p className="row">
      <button className="link" disabled={renewal.awaited} onClick={renewal.renew}>
        {t('renewal.exact', { nickname: typed })}
      </button>
      <RenewalStatus progress={renewal} />
    </p>
  );
}
