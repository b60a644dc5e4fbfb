import './game-list.css';
import type { Profile } from '@restat/contracts';
import type { GameFilter } from '@restat/stats';
import { type ReactNode, useEffect } from 'react';
import { playerPath, withQuery } from '../api/request.ts';
import { Icon } from '../art/icon.tsx';
import { Panel } from '../controls/panel.tsx';
import { Blank, Loaded, useReasonText } from '../controls/states.tsx';
import { useTimeZone } from '../language/time-zone.ts';
import { useLanguage, useTranslation } from '../language/translation.ts';
import { useFilterQuery, useGameFilter } from './filters.tsx';
import { GameTable } from './game-table.tsx';
import { PlacementStrip } from './placement-strip.tsx';
import type { Selection } from './player-queries.ts';
import { useOpenedGames } from './use-opened-games.ts';

interface GameListProps {
  profile: Profile;
  query: Selection['games'];
}

export function GameList({ profile, query }: GameListProps): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const { nickname, opening } = profile;
  const { scope } = useFilterQuery();
  const [filter, change] = useGameFilter(profile);
  useOlderOpenedGames(query);
  return (
    <Panel title={t('profile.games')} aside={<Exports profile={profile} filter={filter} />}>
      {scope && opening.newerGames > 0 && (
        <p className="newer-games">
          {t('profile.newerGames', { count: opening.newerGames })}
          <button className="link" onClick={() => change({ mode: '' })}>
            {t('profile.showEveryMode')}
          </button>
        </p>
      )}
      <Loaded query={query} height={720}>
        {({ pages }) => {
          const games = pages.flatMap((page) => page.games);
          if (games.length === 0) return <Blank title={t('profile.noMatches')} />;
          return (
            <>
              <PlacementStrip newestFirst={games} />
              <GameTable nickname={nickname} games={games} hasOlder={query.hasNextPage} />
            </>
          );
        }}
      </Loaded>
      {query.hasNextPage && (
        <div className="older-games">
          {query.isFetchNextPageError && (
            <p className="bad" role="alert">
              {reasonText(query.error.code)}
            </p>
          )}
          <button className="button" onClick={() => void query.fetchNextPage()}>
            {query.isFetchingNextPage && <Icon name="renew" spinning />}
            {t('profile.more')}
          </button>
        </div>
      )}
    </Panel>
  );
}

/**
 * Reads on until each opened game has a few older ones below it. So a reload finds it, and new
 * games do not push it off the list's end.
 */
function useOlderOpenedGames(query: Selection['games']): void {
  const { data, status, isFetching, hasNextPage, fetchNextPage } = query;
  const [opened] = useOpenedGames();
  const nearEnd = data?.pages.at(-1)?.games.at(-5)?.gameId ?? 0;
  const wanted = hasNextPage && status === 'success' && opened.some((id) => id <= nearEnd);
  useEffect(() => {
    if (wanted && !isFetching) void fetchNextPage();
  }, [wanted, isFetching, nearEnd, fetchNextPage]);
}

function Exports({ profile, filter }: { profile: Profile; filter: GameFilter }): ReactNode {
  const { t } = useTranslation();
  const options = {
    ...filter,
    language: useLanguage(),
    style: 'readable',
    timeZone: useTimeZone(),
  };
  const { nickname, history, possiblyBehind } = profile;
  const partial = !history.complete || history.skipped > 0 || possiblyBehind;
  return (
    <div className="row" role="group" aria-label={t('profile.export')}>
      {partial && <small className="muted">{t('history.partialExport')}</small>}
      {['csv', 'json'].map((format) => (
        <a
          key={format}
          className="link"
          download
          href={withQuery(`/api${playerPath(nickname)}/export`, { ...options, format })}
        >
          <Icon name="download" />
          {format.toUpperCase()}
        </a>
      ))}
    </div>
  );
}
