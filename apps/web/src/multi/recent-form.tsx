import type { GamesPage, Profile } from '@restat/contracts';
import { placementModes, type Summary, totalsOf } from '@restat/stats';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { playerPath, request, withQuery } from '../api/request.ts';
import { useServerNow } from '../api/server-clock.ts';
import { Portrait } from '../art/portrait.tsx';
import { Failure, Skeleton } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { PlacementStrip } from '../profile/placement-strip.tsx';

export const FORM_HEIGHT = 230;

/** As many as a renewal's first page has. */
const RECENT_GAMES = 10;
const MAINS = 3;

/** A player's last games and mains, among the games that their profile opens on. */
export function RecentForm({ profile }: { profile: Profile }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const { nickname, history, opening } = profile;
  const path = `/api${playerPath(nickname)}`;
  const { data, error, refetch } = useQuery({
    queryKey: ['card games', nickname, history.games],
    queryFn: () =>
      Promise.all([
        request<GamesPage>(withQuery(`${path}/games`, { scope: 'opening', limit: RECENT_GAMES })),
        request<Summary>(withQuery(`${path}/summary`, { scope: 'opening' })),
      ]),
    placeholderData: keepPreviousData,
  });
  if (!data)
    return error ? <Failure error={error} retry={refetch} /> : <Skeleton height={FORM_HEIGHT} />;

  const [{ games }, { totals, characters }] = data;
  if (games.length === 0) return <p className="muted">{t('renewal.noRecentGames')}</p>;
  const scope = [
    opening.season !== null && names.season(opening.season),
    opening.mode ? t(`mode.${opening.mode}`) : t('filter.allModes'),
    t('gameCount', { count: totals.games }),
  ];
  return (
    <>
      <LastGames games={games} ranked={opening.mode === 'ranked'} />
      <section>
        <h3>{scope.filter(Boolean).join(' · ')}</h3>
        <ul className="card-mains" aria-label={t('leaderboard.mains')}>
          {characters.slice(0, MAINS).map(({ characterCode, games, wins }) => (
            <li key={characterCode}>
              <Portrait code={characterCode} />
              <b>{names.character(characterCode)}</b>
              <small>
                {t('gameCount', { count: games })} · {t('winCount', { count: wins })}
              </small>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}

function LastGames({ games, ranked }: Pick<GamesPage, 'games'> & { ranked: boolean }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const now = useServerNow(10_000);
  const totals = totalsOf(games, placementModes(games.map(({ mode }) => mode)));
  const figures = [
    [t('figure.averagePlacement'), format.tenths(totals.averagePlacement)],
    [t('figure.averageKills'), format.tenths(totals.kills / totals.games)],
    ...(totals.rpChange === null ? [] : [['RP', format.signed(totals.rpChange)]]),
  ];
  return (
    <section>
      <h3>
        {t(ranked ? 'multi.lastRanked' : 'multi.lastGames', { count: games.length })}
        {games[0] && ` · ${t('multi.newest', { ago: format.ago(games[0].startedAt, now) })}`}
      </h3>
      <PlacementStrip newestFirst={games} />
      <dl>
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
