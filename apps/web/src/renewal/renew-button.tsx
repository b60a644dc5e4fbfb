import './renew-button.css';
import type { Profile } from '@restat/contracts';
import type { ReactNode } from 'react';
import { useServerNow } from '../api/server-clock.ts';
import { Icon } from '../art/icon.tsx';
import { Refusal, useReasonText } from '../controls/states.tsx';
import { useDrawing } from '../drawing/drawn.ts';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import type { Progress, Report } from './progress.ts';
import type { RenewalControl } from './use-renewal.ts';

/** A longer wait is a limit on the visitor, which the message explains better than a counter. */
const LONGEST_RETRY_COUNTDOWN_MS = 120_000;

export function RenewButton({
  renewal,
  profile,
}: {
  renewal: RenewalControl;
  profile?: Profile;
}): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const now = useServerNow(500);
  const { awaited, report } = renewal;
  // A renewal that is only queued may be a background one, which a click moves up.
  const busy = awaited || report?.status === 'running';
  // Without script a countdown would stand still.
  const seconds = useDrawing() ? 0 : Math.ceil((readyAtMs(report, profile, now) - now) / 1000);
  const blocked = busy || seconds > 0;
  return (
    <form
      className="renew"
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        if (!blocked) renewal.renew();
      }}
    >
      {/* Not `disabled`, which would drop the keyboard's focus. */}
      <button className="button primary" aria-disabled={blocked}>
        <Icon name={blocked && !busy ? 'clock' : 'renew'} spinning={busy} />
        {busy
          ? t('renewal.busy')
          : seconds > 0
            ? t('renewal.cooldown', { seconds })
            : t('renewal.button')}
      </button>
      <div className="renew-caption">
        <RenewalStatus progress={renewal} />
        {profile && !busy && (
          <small>{t('renewal.renewed', { ago: format.ago(profile.renewedAt, now) })}</small>
        )}
      </div>
    </form>
  );
}

function readyAtMs(report: Report | null, profile: Profile | undefined, now: number): number {
  const retryAtMs = (report?.status === 'failed' && report.retryAtMs) || 0;
  return Math.max(
    profile ? Date.parse(profile.nextRenewAt) : 0,
    report && 'nextRenewAt' in report ? Date.parse(report.nextRenewAt) : 0,
    retryAtMs - now < LONGEST_RETRY_COUNTDOWN_MS ? retryAtMs : 0,
  );
}

export function RenewalStatus({ progress: { report, asking } }: { progress: Progress }): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();

  function describeWait(seconds: number): string {
    return seconds < 90
      ? t('renewal.waitSeconds', { count: seconds })
      : t('renewal.waitMinutes', { count: Math.round(seconds / 60) });
  }

  function describe(): ReactNode {
    switch (report?.status) {
      case undefined:
        return asking ? t('renewal.running') : '';
      case 'running':
        return report.reason ? reasonText(report.reason) : t('renewal.running');
      case 'queued': {
        const { position, reason, waitSeconds } = report;
        const place = position > 0 ? t('renewal.queued', { position }) : t('renewal.retrying');
        const wait = waitSeconds ? ` · ${describeWait(waitSeconds)}` : '';
        return (reason ? `${reasonText(reason)} ${place}` : place) + wait;
      }
      case 'renewed':
      case 'fresh':
        if (report.status === 'renewed' && report.newGames > 0) {
          const games = t('renewal.newGames', { count: report.newGames });
          return report.importing ? t('renewal.soFar', { games }) : games;
        }
        if (report.status === 'renewed' && report.noRecentGames) return t('renewal.noRecentGames');
        return t(report.importing ? 'renewal.importing' : 'renewal.upToDate');
      case 'failed':
        return <Refusal code={report.reason} retryAtMs={report.retryAtMs} />;
    }
  }

  return (
    <span className="renewal-status" role="status" data-status={report?.status}>
      {describe()}
    </span>
  );
}
