import './leaderboard-page.css';
import type { Leaderboard } from '@restat/contracts';
import { SERVER_CODES } from '@restat/stats';
import { type ReactNode, useRef } from 'react';
import { useLocation } from 'react-router';
import { useLeaderboard } from '../api/queries.ts';
import { withQuery } from '../api/request.ts';
import { Blank, Failure, Loaded, Notice } from '../controls/states.tsx';
import { Redirect } from '../drawing/redirect.tsx';
import { useTranslation } from '../language/translation.ts';
import { useTitle } from '../shell/title.ts';
import { useUrlParameters } from '../storage/url-parameters.ts';
import { BoardChoices } from './board-choices.tsx';
import { BoardLabel } from './board-label.tsx';
import { Cutoffs } from './cutoffs.tsx';
import { LadderTable } from './ladder-table.tsx';
import { Found, MAX_FIND_LENGTH, NameFinder } from './name-finder.tsx';
import { Pager } from './pager.tsx';
import { useFinalBoard } from './use-final-board.ts';

const PAGE_SIZE = 100;

export function LeaderboardPage(): ReactNode {
  const { t } = useTranslation();
  const parameters = useUrlParameters();
  const visit = useLocation().key;
  const list = useRef<HTMLDivElement>(null);
  const season = parameters.wholeNumber('season') || undefined;
  const server = SERVER_CODES.find((code) => code === parameters.wholeNumber('server'));
  const find = parameters.text('find').slice(0, MAX_FIND_LENGTH) || undefined;
  const askedPage = parameters.wholeNumber('page') || 1;
  const query = useLeaderboard({ season, server, find, offset: (askedPage - 1) * PAGE_SIZE });
  const board = query.isPlaceholderData ? undefined : query.data;
  const fetching = useFinalBoard(board, server);
  const page = board ? Math.floor(board.offset / PAGE_SIZE) + 1 : askedPage;
  const pages = Math.ceil((query.data?.total ?? 0) / PAGE_SIZE);
  useTitle(t('leaderboard.title'));

  function goTo(next: number): void {
    parameters.change({ page: String(next), find: '' });
    // The pager sticks to the top of the list, so it stays where it is, with the focus.
    if (list.current && list.current.getBoundingClientRect().top < 0) list.current.scrollIntoView();
  }

  function rows({ players, found, renewable, refreshedAt }: Leaderboard): ReactNode {
    if (players.length === 0 && renewable) return null;
    if (players.length === 0 && refreshedAt) return <Blank title={t('leaderboard.none')} />;
    const withMains = players.some(({ mains }) => mains.length > 0);
    return (
      <>
        <LadderTable
          // The same search again brings its row back into view.
          key={visit}
          players={players}
          withServers={!server}
          withMains={withMains}
          marked={found[0]?.nickname}
        />
        {withMains && <small className="panel-note">{t('leaderboard.mainsNote')}</small>}
      </>
    );
  }

  if (board && pages > 0 && page > pages)
    return <Redirect to={withQuery('', { season, server, find, page: pages })} />;
  return (
    <div className="page">
      <div className="page-heading board-heading">
        <h1>{t('leaderboard.title')}</h1>
        <p className="muted">{board && <BoardLabel board={board} />}</p>
      </div>
      <div className="row board-controls">
        <BoardChoices
          seasonId={season ?? query.data?.seasonId ?? undefined}
          server={server}
          onChange={(changes) => parameters.change({ ...changes, page: '' })}
        />
        <NameFinder text={find} onFind={(text) => parameters.change({ find: text, page: '' })} />
      </div>
      <div className="leaderboard">
        {query.data && pages > 0 && (
          <Cutoffs cutoffs={query.data.cutoffs} ofWorld={!server} loading={!board} />
        )}
        <div className="card ladder-card" ref={list}>
          <div className="ladder-bar">
            {pages > 1 && <Pager page={page} pages={pages} onChange={goTo} />}
            <div role="status">
              {find && board && board.total > 0 && (
                <Found
                  text={find}
                  board={board}
                  onFind={(text) => parameters.change({ find: text })}
                />
              )}
            </div>
          </div>
          {board?.renewable &&
            (fetching.error ? (
              <Failure error={fetching.error} retry={fetching.refetch} />
            ) : (
              <Notice busy>
                <p>{t('leaderboard.fetching')}</p>
              </Notice>
            ))}
          <Loaded query={query} height={PAGE_SIZE * 45}>
            {rows}
          </Loaded>
        </div>
      </div>
    </div>
  );
}
