import './profile-header.css';
import type { Profile } from '@restat/contracts';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { Emblem } from '../art/emblem.tsx';
import { Icon } from '../art/icon.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Notice, Skeleton } from '../controls/states.tsx';
import { useTranslation } from '../language/translation.ts';
import { RenewButton } from '../renewal/renew-button.tsx';
import type { RenewalControl } from '../renewal/use-renewal.ts';
import { favouritePlayers, rememberVisit, toggleFavourite } from '../storage/remembered-players.ts';
import { useStored } from '../storage/stored-value.ts';
import { HistoryLine } from './history-line.tsx';
import { Career, StandingLines } from './standing.tsx';

const OverlayMaker = lazy(async () => ({
  default: (await import('../overlay/overlay-maker.tsx')).OverlayMaker,
}));

export function ProfileHeader({
  profile,
  renewal,
}: {
  profile: Profile;
  renewal: RenewalControl;
}): ReactNode {
  const { t } = useTranslation();
  const { nickname, standing } = profile;
  const tier = standing?.seasonOver ? undefined : standing?.tier.name;
  const favourite = useStored(favouritePlayers).includes(nickname);
  const [makingOverlay, setMakingOverlay] = useState(false);
  useEffect(() => rememberVisit(nickname), [nickname]);
  return (
    <>
      <div className="card identity" data-tier={tier ?? 'none'}>
        <Emblem tier={tier} />
        <div className="identity-text">
          <div className="identity-name">
            <h1>{nickname}</h1>
            <button
              className="button quiet square favourite"
              aria-label={t('profile.favourite')}
              aria-pressed={favourite}
              onClick={() => toggleFavourite(nickname)}
            >
              <Icon name="star" />
            </button>
            {profile.live && <span className="badge live">{t('profile.live')}</span>}
          </div>
          <StandingLines profile={profile} />
        </div>
        <RenewButton renewal={renewal} profile={profile} />
        <Career profile={profile} />
        <div className="identity-foot">
          <HistoryLine history={profile.history} renewal={renewal} />
          <button className="link" onClick={() => setMakingOverlay(true)}>
            <Icon name="screen" />
            {t('overlay.title')}
          </button>
        </div>
      </div>
      {profile.nicknameUnknown && (
        <Notice>
          <p>{t('profile.nicknameUnknown')}</p>
        </Notice>
      )}
      {profile.possiblyBehind && (
        <Notice>
          <p>
            <b>{t('profile.possiblyBehind')}</b> · {t('profile.possiblyBehindNotice')}
          </p>
        </Notice>
      )}
      {makingOverlay && (
        <Dialog title={t('overlay.title')} onClose={() => setMakingOverlay(false)}>
          <Suspense fallback={<Skeleton height={80} />}>
            <OverlayMaker nickname={nickname} />
          </Suspense>
        </Dialog>
      )}
    </>
  );
}
