import type { Profile } from '@restat/contracts';
import { standingLabel } from '@restat/languages';
import { type ReactNode, useEffect } from 'react';
import { useServerNow } from '../api/server-clock.ts';
import { Emblem } from '../art/emblem.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Failure, Skeleton } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { RenewalStatus } from '../renewal/renew-button.tsx';
import type { RenewalControl } from '../renewal/use-renewal.ts';
import { FORM_HEIGHT, RecentForm } from './recent-form.tsx';
import { useRenewedPlayer } from './use-renewed-player.ts';

interface PlayerCardProps {
  typed: string;
  onFound: (typed: string, nickname: string) => void;
}

/** What is stored of a player at once, and their newest games when the renewal ends. */
export function PlayerCard({ typed, onFound }: PlayerCardProps): ReactNode {
  const { query, renewal } = useRenewedPlayer(typed);
  const { data: profile, error } = query;
  const nickname = profile?.nickname ?? typed;
  // Until the renewal ends, the profile may be of someone else whose name differs only in case.
  const found = renewal.report && 'nextRenewAt' in renewal.report && renewal.report.nickname;
  useEffect(() => {
    if (found) onFound(typed, found);
  }, [typed, found, onFound]);
  const tier = profile?.standing?.seasonOver ? undefined : profile?.standing?.tier;
  return (
    <article className="card player-card" aria-label={nickname}>
      <header>
        <Emblem tier={tier?.name} />
        <div>
          <h2>
            <PlayerLink nickname={nickname} />
          </h2>
          {profile && <StandingLine profile={profile} />}
        </div>
      </header>
      {profile ? (
        <RecentForm profile={profile} />
      ) : error && !error.definite ? (
        <Failure error={error} retry={query.refetch} />
      ) : (
        renewal.report?.status !== 'failed' && <Skeleton height={FORM_HEIGHT} />
      )}
      <Freshness renewal={renewal} profile={profile} />
    </article>
  );
}

function StandingLine({ profile }: { profile: Profile }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const { standing } = profile;
  if (!standing) return <p className="muted">{standingLabel(profile, t)}</p>;
  const tier = names.tier(standing.tier);
  // The two tiers above go by a rank, which is fetched after the games.
  const atLeast = standing.tier.name === 'mythril' && standing.ladderRank === null;
  const text = `${atLeast ? t('filter.tierAndUp', { tier }) : tier} · ${format.whole(standing.rp)} RP`;
  if (!standing.seasonOver) return <p>{text}</p>;
  return (
    <p className="muted">
      {names.season(standing.seasonId)}: {text}
    </p>
  );
}

function Freshness({
  renewal,
  profile,
}: {
  renewal: RenewalControl;
  profile?: Profile;
}): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const now = useServerNow(10_000);
  const { report, renew } = renewal;
  const ended = report?.status === 'renewed' || report?.status === 'fresh';
  const mayPass =
    report?.status === 'failed' && !['player_not_found', 'player_erased'].includes(report.reason);
  return (
    <footer>
      {!ended && <RenewalStatus progress={renewal} />}
      {profile && (
        <small>
          {t('renewal.renewed', { ago: format.ago(profile.renewedAt, now) })}
          {profile.history.importing && ` · ${t('history.importing')}`}
        </small>
      )}
      {mayPass && (
        <button className="button" onClick={renew}>
          {t('shell.retry')}
        </button>
      )}
    </footer>
  );
}
