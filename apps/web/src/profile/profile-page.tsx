import './profile.css';
import { cleanNickname, nicknameFault } from '@restat/contracts/nickname';
import { type ReactNode, useEffect } from 'react';
import { useLocation, useNavigate, useParams } from 'react-router';
import { playerPath } from '../api/request.ts';
import { Emblem } from '../art/emblem.tsx';
import { type Arrival, PlayerLink } from '../controls/player-link.tsx';
import { Failure, Skeleton } from '../controls/states.tsx';
import { useNote } from '../drawing/drawn.ts';
import { Redirect } from '../drawing/redirect.tsx';
import { useTranslation } from '../language/translation.ts';
import { ExactSpelling } from '../renewal/exact-spelling.tsx';
import { RenewButton } from '../renewal/renew-button.tsx';
import type { RenewalControl } from '../renewal/use-renewal.ts';
import { DeadEnd } from '../shell/dead-end.tsx';
import { useTitle } from '../shell/title.ts';
import { forgetPlayer } from '../storage/remembered-players.ts';
import { useFilterQuery } from './filters.tsx';
import { useSelection } from './player-queries.ts';
import { ProfileBody } from './profile-body.tsx';
import { ProfileHeader } from './profile-header.tsx';
import { useWatchedPlayer } from './use-watched-player.ts';

export function ProfilePage(): ReactNode {
  const nickname = cleanNickname(useParams().nickname ?? '');
  const fault = nicknameFault(nickname);
  return fault ? <DeadEnd reason={fault} /> : <Player key={nickname} nickname={nickname} />;
}

function Player({ nickname }: { nickname: string }): ReactNode {
  const { search, state } = useLocation();
  const navigate = useNavigate();
  const { asked, typed }: Arrival = state ?? {};
  const { query, renewal } = useWatchedPlayer(nickname);
  const selection = useSelection(nickname, useFilterQuery());
  const { renew, report } = renewal;
  const notStored = query.error?.code === 'player_not_stored';
  const erased = query.error?.code === 'player_erased';
  useTitle(nickname);

  useEffect(() => {
    if (erased) forgetPlayer(nickname);
  }, [erased, nickname]);

  useEffect(() => {
    if (!asked || !notStored) return;
    // Forgotten at once, so that a reload or the back button spends no budget.
    void navigate({ search }, { replace: true });
    renew();
  }, [asked, notStored, navigate, search, renew]);

  if (notStored) {
    const spelling = report && 'nickname' in report ? report.nickname : nickname;
    if (spelling !== nickname) return <Redirect to={playerPath(spelling) + search} />;
    const renamedTo = query.error?.problem?.renamedTo;
    return <NotStored nickname={nickname} renamedTo={renamedTo} renewal={renewal} />;
  }
  if (query.error?.definite) return <DeadEnd reason={query.error.code} />;
  const profile = query.data;
  if (!profile)
    return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Loading />;
  if (profile.nickname !== nickname) {
    // After a lookup, the game itself has said whose name this is.
    const arrival: Arrival = report ? {} : { typed: nickname };
    return <Redirect to={playerPath(profile.nickname) + search} state={arrival} />;
  }
  return (
    <div className="page profile">
      {typed && <ExactSpelling typed={typed} />}
      <ProfileHeader profile={profile} renewal={ofKnownName(renewal)} />
      <ProfileBody profile={profile} selection={selection} />
    </div>
  );
}

/** A name that a stored player has or had is not misspelt, whatever the game says of it now. */
function ofKnownName(renewal: RenewalControl): RenewalControl {
  const { report } = renewal;
  if (report?.status !== 'failed' || report.reason !== 'player_not_found') return renewal;
  return { ...renewal, report: { ...report, reason: 'nickname_given_up' } };
}

function Loading(): ReactNode {
  return (
    <div className="page">
      <Skeleton height={190} />
      <Skeleton height={140} />
      <Skeleton height={480} />
    </div>
  );
}

function NotStored({
  nickname,
  renamedTo,
  renewal,
}: {
  nickname: string;
  renamedTo: string | undefined;
  renewal: RenewalControl;
}): ReactNode {
  const { t } = useTranslation();
  useNote({ missing: true });
  const underWay = renewal.awaited || renewal.report !== null;
  return (
    <div className="card blank not-stored">
      <Emblem tier={undefined} />
      <h1>{nickname}</h1>
      {renamedTo && (
        <p className="renamed">
          {t('profile.renamedTo')} <PlayerLink nickname={renamedTo} />
        </p>
      )}
      {!renamedTo && renewal.report?.status !== 'failed' && (
        <p className="muted">{t(underWay ? 'renewal.lookingUp' : 'renewal.notStored')}</p>
      )}
      <RenewButton renewal={renamedTo ? ofKnownName(renewal) : renewal} />
    </div>
  );
}
