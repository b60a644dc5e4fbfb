import '../games/figures.css';
import './ladder-table.css';
import type { Leaderboard } from '@restat/contracts';
import type { ReactNode } from 'react';
import { TierLabel } from '../art/emblem.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Blank } from '../controls/states.tsx';
import { Table } from '../controls/table.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

type Player = Leaderboard['players'][number];

interface LadderTableProps extends Pick<Leaderboard, 'players'> {
  withServers?: boolean;
  withMains?: boolean;
  /** The nickname whose row stands out and is brought into view. */
  marked?: string;
}

function bringIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'center' });
}

export function LadderTable({
  players,
  withServers,
  withMains,
  marked,
}: LadderTableProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const names = useNames();
  if (players.length === 0) {
    return <Blank title={t('leaderboard.empty')} hint={t('leaderboard.emptyHint')} />;
  }
  const place = ({ rank }: Player): ReactNode => (
    <span className="placement" data-result={rank === 1 ? 'win' : rank <= 3 ? 'top' : 'plain'}>
      {rank}
    </span>
  );
  const who = ({ nickname, mains }: Player): ReactNode => (
    <div className="ladder-player">
      <PlayerLink nickname={nickname} />
      {withMains && mains.length > 0 && (
        <small className="ladder-mains">
          {mains.map(({ characterCode, games }) => (
            <span key={characterCode}>
              {names.character(characterCode)} ×{format.whole(games)}
            </span>
          ))}
        </small>
      )}
    </div>
  );
  const mainsHeader = withMains ? ` · ${t('leaderboard.mains')}` : '';
  return (
    <Table
      className="ladder"
      rows={players}
      keyOf={({ nickname }) => nickname}
      rowProps={(one) =>
        one.nickname === marked ? { 'aria-current': true, ref: bringIntoView } : {}
      }
      columns={[
        { header: t('figure.rank'), className: 'text', cell: place },
        { header: t('figure.player') + mainsHeader, fill: true, cell: who },
        withServers && {
          header: t('leaderboard.server'),
          className: 'text muted server',
          cell: ({ serverCode }) => serverCode && names.server(serverCode),
        },
        {
          header: t('figure.tier'),
          className: 'text muted',
          cell: (one) => <TierLabel {...one} />,
        },
        { header: 'RP', cell: ({ rp }) => <b>{format.whole(rp)}</b> },
      ]}
    />
  );
}
