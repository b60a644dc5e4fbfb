import type { AdminStatus, NewChannel } from '@restat/contracts';
import type { ReactNode } from 'react';
import { CopyField } from '../controls/copy-field.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { ActionButton } from './action-button.tsx';
import { useAdminCall } from './admin-api.ts';
import { FieldForm } from './field-form.tsx';
import { ListPanel } from './list-panel.tsx';
import { ageAt } from './units.ts';

type Records = NonNullable<AdminStatus['postgres']>;

export function RecordPanels({ records, at }: { records: Records; at: string }): ReactNode {
  return (
    <>
      <ListPanel
        title="Channels"
        columns={['Player', 'Channel', 'Age', 'Action']}
        empty="No RTMP channel has been issued."
        rows={records.channels.map(({ channel, nickname, createdAt }) => ({
          key: channel,
          cells: [
            <PlayerLink nickname={nickname} />,
            channel,
            ageAt(at, createdAt),
            <ActionButton
              method="DELETE"
              path={`/channels/${encodeURIComponent(channel)}`}
              warning={`Revoke the channel of ${nickname}, with its stream key and overlay?`}
            >
              Revoke
            </ActionButton>,
          ],
        }))}
      >
        <ChannelMaker />
      </ListPanel>
      <ListPanel
        title="Set-aside rows"
        columns={['Player', 'Game', 'Reason', 'Age', 'Action']}
        empty="Every row could be stored."
        rows={records.setAside.map((row) => ({
          key: row.id,
          cells: [
            <PlayerLink nickname={row.nickname} />,
            row.gameId ?? '–',
            row.reason,
            ageAt(at, row.at),
            <ActionButton path={`/set-aside/${row.id}/retry`}>Retry</ActionButton>,
          ],
        }))}
      />
    </>
  );
}

function ChannelMaker(): ReactNode {
  const creation = useAdminCall<NewChannel>();
  const made = creation.data;
  return (
    <div className="panel-body">
      <FieldForm
        label="Streamer’s nickname"
        action="Issue channel"
        busy={creation.isPending}
        error={creation.error?.message}
        onSubmit={(nickname) =>
          creation.mutate({ method: 'POST', path: '/channels', body: { nickname } })
        }
      />
      {made && (
        <Dialog title="New channel" onClose={creation.reset}>
          <p className="muted">Copy these now: they are not shown again.</p>
          <CopyField label="Stream key for OBS" value={`${made.channel}?key=${made.streamKey}`} />
          <CopyField label="Overlay URL" value={new URL(made.overlayUrl, location.href).href} />
        </Dialog>
      )}
    </div>
  );
}
