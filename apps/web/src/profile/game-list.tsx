import type { Game, GameFilter } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { playerPath, withQuery } from '../api/request.ts';
import { Icon } from '../art/icon.tsx';
import { Panel } from '../controls/panel.tsx';
import { Blank, Loaded, useReasonText } from '../controls/states.tsx';
import { GameRow } from '../games/game-row.tsx';
import { useFormat } from '../language/format.ts';
import { useGames } from './player-queries.ts';

interface GameListProps {
  nickname: string;
  filter: GameFilter;
}

export function GameList({ nickname, filter }: GameListProps): ReactNode {
  const { t } = useTranslation();
  const reasonText = useReasonText();
  const query = useGames(nickname, filter);
  return (
    <Panel title={t('profile.games')} aside={<Exports nickname={nickname} filter={filter} />}>
      <Loaded query={query} height={720}>
        {({ pages }) => <Days nickname={nickname} games={pages.flatMap((page) => page.games)} />}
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

function Days({ nickname, games }: { nickname: string; games: Game[] }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  if (games.length === 0) return <Blank title={t('profile.noMatches')} />;
  const days = games.map(({ startedAt }) => format.day(startedAt));
  return (
    <ol className="game-list">
      {games.map((game, index) => (
        <li key={game.gameId}>
          {days[index] !== days[index - 1] && <h3>{days[index]}</h3>}
          <GameRow game={game} nickname={nickname} />
        </li>
      ))}
    </ol>
  );
}

function Exports({ nickname, filter }: GameListProps): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="row" role="group" aria-label={t('profile.export')}>
      {['csv', 'json'].map((format) => (
        <a
          key={format}
          className="link"
          download
          href={withQuery(`/api${playerPath(nickname)}/export`, { ...filter, format })}
        >
          <Icon name="download" />
          {format.toUpperCase()}
        </a>
      ))}
    </div>
  );
}
