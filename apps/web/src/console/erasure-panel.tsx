import type { ErasurePreview } from '@restat/contracts';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { playerPath } from '../api/request.ts';
import { Panel } from '../controls/panel.tsx';
import { forgetPlayer } from '../storage/remembered-players.ts';
import { callAdmin, useAdminCall } from './admin-api.ts';
import { NicknameForm } from './nickname-form.tsx';

const erasurePath = (nickname: string): string => `/erasures/${encodeURIComponent(nickname)}`;

/** Two steps, so that the operator reads whom a name finds before anything is erased. */
export function ErasurePanel(): ReactNode {
  const lookup = useAdminCall<ErasurePreview>();
  return (
    <Panel title="Erase a player">
      <div className="panel-body">
        <NicknameForm
          label="Nickname to erase or unbar"
          action="Look up"
          busy={lookup.isPending}
          error={lookup.error?.message}
          onSubmit={(nickname) => lookup.mutate({ path: erasurePath(nickname) })}
        />
        <div role="status">
          {lookup.data ? (
            <Choice key={lookup.submittedAt} {...lookup.data} />
          ) : (
            <small>You are shown who would be erased first.</small>
          )}
        </div>
      </div>
    </Panel>
  );
}

function Choice({ nickname, erases, barred, scrubbing }: ErasurePreview): ReactNode {
  const erasure = useAdminCall();
  const lifting = useAdminCall();
  const found = erases.length > 0;
  useEffect(() => {
    if (erasure.isSuccess) forgetPlayer(nickname);
  }, [erasure.isSuccess, nickname]);
  if (lifting.isSuccess) return <p className="good">{nickname} can be looked up again.</p>;
  if (erasure.isSuccess || scrubbing) return <Scrubbing nickname={nickname} found={found} />;

  const busy = erasure.isPending || lifting.isPending;
  const error = erasure.error ?? lifting.error;
  return (
    <div className="erasure-choice">
      {barred && <p>{nickname} is barred, and is not stored or renewed.</p>}
      {!barred && !found && <p>Nothing is stored about {nickname}. Check the spelling.</p>}
      {found && (
        <div>
          <b>To be erased, for good:</b>
          <ul className="findings">
            {erases.map((item, index) => (
              <li key={index}>{item}</li>
            ))}
          </ul>
        </div>
      )}
      <div className="actions">
        <button
          className="button danger"
          disabled={busy}
          onClick={() => erasure.mutate({ method: 'DELETE', path: playerPath(nickname) })}
        >
          {found ? `Erase ${nickname}` : barred ? 'Erase again' : 'Bar the name all the same'}
        </button>
        {barred && (
          <button
            className="button"
            disabled={busy}
            onClick={() => lifting.mutate({ method: 'DELETE', path: erasurePath(nickname) })}
          >
            Lift the bar
          </button>
        )}
      </div>
      {error && <p className="bad">{error.message}</p>}
    </div>
  );
}

function Scrubbing({ nickname, found }: { nickname: string; found: boolean }): ReactNode {
  const { data } = useQuery({
    queryKey: ['admin', 'erasure', nickname],
    queryFn: () => callAdmin<ErasurePreview>({ path: erasurePath(nickname) }),
    refetchInterval: ({ state }) => state.data?.scrubbing !== false && 1000,
    gcTime: 0,
  });
  if (!found) return <p className="good">Nobody was erased. The name is barred.</p>;
  return (
    <p className="good">
      Erased {nickname}. The name is barred.{' '}
      {data?.scrubbing === false
        ? 'Scrubbing has ended.'
        : 'They are hidden everywhere, and their stored matches are being scrubbed…'}
    </p>
  );
}
