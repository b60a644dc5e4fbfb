import type { Profile } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Icon } from '../art/icon.tsx';
import { useReasonText } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import type { RenewalControl } from '../renewal/use-renewal.ts';

const ICONS = {
  stalled: 'clock',
  importing: 'renew',
  complete: 'check',
  incomplete: 'clock',
} as const;

/** How far back the history reaches, and everything that it is known to lack. */
export function HistoryLine({
  history,
  renewal: { seen, renew },
}: Pick<Profile, 'history'> & { renewal: RenewalControl }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { since, complete, importing, skipped, blindSpots } = history;
  const games = t('gameCount', { count: history.games });
  const reasonText = useReasonText();
  const stall = importing && seen && 'importStalled' in seen && seen.importStalled;
  const state = stall ? 'stalled' : importing ? 'importing' : complete ? 'complete' : 'incomplete';
  return (
    <div className="history">
      <p className="row">
        <span>{since ? t('history.since', { games, date: format.date(since) }) : games}</span>
        <span className="history-state" aria-live="polite">
          <Icon name={ICONS[state]} spinning={state === 'importing'} />
          {t(`history.${state}`)}
          {stall && ` ${reasonText(stall)}`}
        </span>
        {stall && (
          <button className="link" onClick={renew}>
            {t('shell.retry')}
          </button>
        )}
      </p>
      {skipped > 0 && <p>{t('history.skipped', { count: skipped })}</p>}
      {blindSpots.map(({ from, to }) => (
        <p key={from}>{t('history.blindSpot', { period: format.period(from, to) })}</p>
      ))}
    </div>
  );
}
