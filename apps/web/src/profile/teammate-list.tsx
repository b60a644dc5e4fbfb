import type { Teammates } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Panel } from '../controls/panel.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Loaded } from '../controls/states.tsx';
import { Table } from '../controls/table.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import type { Selection } from './player-queries.ts';

export function TeammateList({ query }: { query: Selection['insights'] }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const name = ({ nickname, nicknameReassigned }: Teammates['teammates'][number]): ReactNode =>
    nicknameReassigned ? (
      <>
        {nickname} <small>({t('profile.formerName')})</small>
      </>
    ) : (
      <PlayerLink nickname={nickname} />
    );
  return (
    <Panel title={t('profile.teammates')}>
      <Loaded query={query} height={120}>
        {({ teammates, sampledGames }) =>
          teammates.length === 0 ? (
            <p className="panel-body muted">{t('profile.noTeammates')}</p>
          ) : (
            <>
              <Table
                className="compact teammates"
                rows={teammates}
                columns={[
                  { header: t('figure.player'), fill: true, cell: name },
                  { header: t('figure.games'), cell: ({ games }) => format.whole(games) },
                  { header: t('figure.wins'), cell: ({ wins }) => format.whole(wins) },
                ]}
              />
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
