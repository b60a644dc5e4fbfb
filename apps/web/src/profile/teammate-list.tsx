import type { Teammates } from '@restat/contracts';
import type { GameFilter } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Panel } from '../controls/panel.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Loaded } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { usePlayerQuery } from './player-queries.ts';

export function TeammateList({
  nickname,
  filter,
}: {
  nickname: string;
  filter: GameFilter;
}): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const query = usePlayerQuery<Teammates>(nickname, '/teammates', filter);
  return (
    <Panel title={t('profile.teammates')}>
      <Loaded query={query} height={120}>
        {({ teammates, sampledGames }) =>
          teammates.length === 0 ? (
            <p className="panel-body muted">{t('profile.noTeammates')}</p>
          ) : (
            <>
              <table className="table compact">
                <thead>
                  <tr>
                    <th className="fill">{t('figure.player')}</th>
                    <th>{t('figure.games')}</th>
                    <th>{t('figure.wins')}</th>
                  </tr>
                </thead>
                <tbody>
                  {teammates.map((teammate) => (
                    <tr key={teammate.nickname}>
                      <th className="fill" scope="row">
                        <PlayerLink nickname={teammate.nickname} />
                      </th>
                      <td>{format.whole(teammate.games)}</td>
                      <td>{format.whole(teammate.wins)}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
              <small className="panel-note">
                {t('profile.teammatesSample', { games: t('gameCount', { count: sampledGames }) })}
              </small>
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
