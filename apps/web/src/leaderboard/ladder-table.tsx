import '../games/figures.css';
import './leaderboard.css';
import type { Leaderboard } from '@restat/contracts';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TierLabel } from '../art/emblem.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Blank } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';

export function LadderTable({ players }: Pick<Leaderboard, 'players'>): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  if (players.length === 0) {
    return <Blank title={t('leaderboard.empty')} hint={t('leaderboard.emptyHint')} />;
  }
  return (
    <table className="table ladder">
      <thead>
        <tr>
          <th className="text">{t('figure.rank')}</th>
          <th className="fill">{t('figure.player')}</th>
          <th className="text">{t('figure.tier')}</th>
          <th>RP</th>
        </tr>
      </thead>
      <tbody>
        {players.map(({ rank, nickname, tier, rp }) => (
          <tr key={nickname}>
            <td className="text">
              <span
                className="placement"
                data-result={rank === 1 ? 'win' : rank <= 3 ? 'top' : 'plain'}
              >
                {rank}
              </span>
            </td>
            <th className="fill" scope="row">
              <PlayerLink nickname={nickname} />
            </th>
            <td className="text muted">
              <TierLabel tier={tier} />
            </td>
            <td>
              <b>{format.whole(rp)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
