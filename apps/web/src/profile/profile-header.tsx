import './profile-header.css';
import type { Profile, Standing } from '@restat/contracts';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Emblem } from '../art/emblem.tsx';
import { Icon } from '../art/icon.tsx';
import { Dialog } from '../controls/dialog.tsx';
import { Notice, Skeleton } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { RenewButton } from '../renewal/renew-button.tsx';
import type { RenewalControl } from '../renewal/use-renewal.ts';
import { favouritePlayers, rememberVisit, toggleFavourite } from '../storage/remembered-players.ts';
import { useStored } from '../storage/stored-value.ts';
import { HistoryLine } from './history-line.tsx';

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
  const favourite = useStored(favouritePlayers).includes(nickname);
  const [makingOverlay, setMakingOverlay] = useState(false);
  useEffect(() => rememberVisit(nickname), [nickname]);
  return (
    <>
      <div className="card identity" data-tier={standing?.tier.name ?? 'none'}>
        <Emblem tier={standing?.tier.name} />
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
          {standing ? (
            <StandingLine standing={standing} />
          ) : (
            <p className="muted">{t('profile.unranked')}</p>
          )}
        </div>
        <RenewButton renewal={renewal} profile={profile} />
        <div className="identity-foot">
          <HistoryLine history={profile.history} />
          <button className="link" onClick={() => setMakingOverlay(true)}>
            <Icon name="screen" />
            {t('overlay.title')}
          </button>
        </div>
      </div>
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

function StandingLine({ standing }: { standing: Standing }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const { tier, rp, ladderRank, seasonId } = standing;
  return (
    <p className="standing">
      <b>{names.tier(tier)}</b> <b>{format.whole(rp)} RP</b>{' '}
      <span className="muted">
        {ladderRank !== null && `${t('profile.ladderRank', { rank: ladderRank })} · `}
        {names.season(seasonId)}
      </span>
    </p>
  );
}
