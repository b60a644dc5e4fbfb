import type { Sessions } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Panel } from '../controls/panel.tsx';
import { PlacementRun, RpChange } from '../games/figures.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { usePlayerQuery } from './player-queries.ts';

export function SessionList({ nickname }: { nickname: string }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const sessions = usePlayerQuery<Sessions>(nickname, '/sessions').data?.sessions ?? [];
  if (sessions.length === 0) return null;
  return (
    <Panel title={t('profile.sessions')}>
      <ol className="sessions">
        {sessions.map(({ sessionId, startedAt, endedAt, games, rpChange }) => (
          <li key={sessionId}>
            <div className="row">
              <span className="stack">
                <b>{format.dateTime(startedAt)}</b>
                <small>
                  {t('gameCount', { count: games.length })}
                  {endedAt && ` · ${t('profile.until', { time: format.time(endedAt) })}`}
                </small>
              </span>
              {!endedAt && <span className="badge live">{t('profile.live')}</span>}
              {rpChange !== null && (
                <span>
                  <RpChange change={rpChange} /> <small>RP</small>
                </span>
              )}
            </div>
            {games.length > 0 && <PlacementRun newestFirst={games} linked />}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
