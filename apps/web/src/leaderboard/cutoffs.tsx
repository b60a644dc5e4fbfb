import type { Leaderboard } from '@restat/contracts';
import type { ReactNode } from 'react';
import { TierLabel } from '../art/emblem.tsx';
import { Panel } from '../controls/panel.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';

interface CutoffsProps extends Pick<Leaderboard, 'cutoffs'> {
  ofWorld: boolean;
  /** These may be another board's. The panel keeps its room, so that the pager does not move. */
  loading: boolean;
}

export function Cutoffs({ cutoffs, ofWorld, loading }: CutoffsProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  return (
    <Panel title={t('leaderboard.cutoffs')} aside={<small>RP</small>}>
      <dl className="cutoffs">
        {cutoffs.map(({ tier, rp }) => (
          <div key={tier}>
            <dt>
              <TierLabel tier={{ name: tier, division: null }} />
            </dt>
            <dd>
              <b>{format.whole(loading ? null : rp)}</b>
            </dd>
          </div>
        ))}
      </dl>
      {ofWorld && <small className="panel-note">{t('leaderboard.byServer')}</small>}
    </Panel>
  );
}
