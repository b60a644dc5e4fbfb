import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useNavigate } from 'react-router';
import { playerPath } from '../api/request.ts';
import { useTranslation } from '../language/translation.ts';
import { RenewalStatus } from './renew-button.tsx';
import { useRenewal } from './use-renewal.ts';

/** The typed name found a stored player in another letter case, and may be somebody else's. */
export function ExactSpelling({ typed }: { typed: string }): ReactNode {
  const { t } = useTranslation();
  const renewal = useRenewal(typed, { pushed: false, exact: true });
  const { report } = renewal;
  const found = report && 'nickname' in report ? report.nickname : null;
  const client = useQueryClient();
  const navigate = useNavigate();

  useEffect(() => {
    if (found === null) return;
    // What is cached under the typed spelling is the other player's profile.
    client.removeQueries({ queryKey: ['player', typed] });
    void navigate(playerPath(found));
  }, [found]);

  return (
    <p className="row">
      <button className="link" disabled={renewal.awaited} onClick={renewal.renew}>
        {t('renewal.exact', { nickname: typed })}
      </button>
      <RenewalStatus progress={renewal} />
    </p>
  );
}
