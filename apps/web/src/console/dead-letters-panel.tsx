import type { AdminStatus } from '@restat/contracts';
import type { ReactNode } from 'react';
import { ActionButton } from './action-button.tsx';
import { ListPanel, ListTotal } from './list-panel.tsx';
import { ageAt } from './units.ts';

type Queues = NonNullable<AdminStatus['redis']>;

/** A letter stays listed until its job has succeeded. */
const queued = (): string => 'Queued.';

export function DeadLettersPanel({ queues, at }: { queues: Queues; at: string }): ReactNode {
  const { deadLetters, deadLetterCount } = queues;
  return (
    <ListPanel
      title="Dead letters"
      columns={['Job', 'Reason', 'Age', 'Action']}
      empty="No job has been given up on."
      rows={deadLetters.map(({ id, title, lane, reason, at: givenUpAt }) => ({
        key: `${id}/${givenUpAt}`,
        cells: [
          <>
            {title} <small>{lane}</small>
          </>,
          reason,
          ageAt(at, givenUpAt),
          <span className="actions">
            <ActionButton path="/dead-letters/retry" body={{ id }} done={queued}>
              Retry
            </ActionButton>
            <ActionButton path="/dead-letters/dismiss" body={{ id }}>
              Dismiss
            </ActionButton>
          </span>,
        ],
      }))}
    >
      <ListTotal total={deadLetterCount} shown={deadLetters.length}>
        <ActionButton path="/dead-letters/retry-all" done={queued}>
          Retry all
        </ActionButton>
        <ActionButton
          path="/dead-letters/dismiss-all"
          warning="Dismiss every dead letter? Their jobs will not be run again."
        >
          Dismiss all
        </ActionButton>
      </ListTotal>
    </ListPanel>
  );
}
