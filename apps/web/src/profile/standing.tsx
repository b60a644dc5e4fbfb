import type { Profile, Standing } from '@restat/contracts';
import { standingLabel } from '@restat/languages';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { withQuery } from '../api/request.ts';
import { Emblem } from '../art/emblem.tsx';
import { Portrait } from '../art/portrait.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

/** The best player of a large ladder is not in its "top 0.0%". */
const LEAST_SHARE = 0.001;

export function StandingLines({ profile }: { profile: Profile }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const { nickname, standing } = profile;
  if (!standing) return <p className="muted">{standingLabel(profile, t)}</p>;
  const { tier, rp, seasonId, seasonOver, topShare, nextDivision: next } = standing;
  if (seasonOver) {
    return (
      <p className="standing">
        <b>{t('profile.unrankedNow')}</b>{' '}
        <span className="muted">
          {names.season(seasonId)}: {names.tier(tier)} · {format.whole(rp)} RP
        </span>
      </p>
    );
  }
  return (
    <>
      <p className="standing">
        <b>{names.tier(tier)}</b> <b>{format.whole(rp)} RP</b>
      </p>
      <p className="standing-facts">
        <RankLink nickname={nickname} standing={standing} />
        {topShare !== null && (
          <span>
            {t('profile.topShare', { share: format.percent(Math.max(LEAST_SHARE, topShare)) })}
          </span>
        )}
        {next && (
          <span>{t('profile.toNext', { rp: next.rpNeeded, tier: names.tier(next.tier) })}</span>
        )}
      </p>
    </>
  );
}

/** Their rank on their server or, while they are not on its board, in the world. */
function RankLink({ nickname, standing }: { nickname: string; standing: Standing }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const { serverCode, serverRank, ladderRank } = standing;
  if (ladderRank === null) return null;
  const server = (serverRank && serverCode) || undefined;
  return (
    <Link to={withQuery('/leaderboard', { server, find: nickname })}>
      {serverCode && serverRank
        ? t('profile.serverRank', { server: names.server(serverCode), rank: serverRank })
        : t('profile.ladderRank', { rank: ladderRank })}
    </Link>
  );
}

/** Their main character, and how their past seasons ended. */
export function Career({ profile }: { profile: Profile }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const { opening, pastSeasons } = profile;
  if (!opening.main && pastSeasons.length === 0) return null;
  return (
    <ul className="career" aria-label={t('profile.career')}>
      {opening.main && (
        <li>
          <Portrait code={opening.main.characterCode} />
          <span className="stack">
            <small>{t('profile.main')}</small>
            <b>{names.character(opening.main.characterCode)}</b>
          </span>
        </li>
      )}
      {pastSeasons.map(({ seasonId, tier, rp }) => (
        <li key={seasonId}>
          <Emblem tier={tier.name} />
          <span className="stack">
            <small>{names.season(seasonId)}</small>
            <span>
              <b>{names.tier(tier)}</b> <small>{format.whole(rp)}</small>
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}
