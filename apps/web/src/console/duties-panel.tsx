import type { AdminStatus } from '@restat/contracts';
import type { ReactNode } from 'react';
import { ListPanel } from './list-panel.tsx';
import { ageAt } from './units.ts';

const STATES = { failing: 'bad', paused: '', working: 'good', idle: 'muted' };

/** What needs a look comes first. */
export function DutiesPanel({ duties, at }: Pick<AdminStatus, 'duties' | 'at'>): ReactNode {
  const rank = (state: string): number => Math.min(2, Object.keys(STATES).indexOf(state));
  return (
    <ListPanel
      title="Duties"
      columns={['Duty', 'State', 'Last progress']}
      empty="There are no duties."
      rows={duties
        .toSorted((a, b) => rank(a.state) - rank(b.state))
        .map(({ name, state, reason, progressAt }) => ({
          key: name,
          cells: [
            name,
            <>
              <b className={STATES[state]}>{state}</b> {reason}
            </>,
            progressAt ? `${ageAt(at, progressAt)} ago` : 'none yet',
          ],
        }))}
    />
  );
}
