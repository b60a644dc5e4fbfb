import type { GameDetail } from '@restat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation, useParams } from 'react-router';
import { useNote } from '../drawing/drawn.ts';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { DeadEnd } from '../shell/dead-end.tsx';
import { gameFacts } from '../shell/previews.ts';
import { useTitle } from '../shell/title.ts';
import { GamePanel } from './game-panel.tsx';
import { gameQuery } from './use-game.ts';

export function GamePage(): ReactNode {
  const { gameId = '' } = useParams();
  return /^\d{1,15}$/.test(gameId) ? (
    <StoredGame key={gameId} gameId={Number(gameId)} />
  ) : (
    <DeadEnd reason="not_found" />
  );
}

function StoredGame({ gameId }: { gameId: number }): ReactNode {
  const { t } = useTranslation();
  const cameFrom: { nickname?: string } | null = useLocation().state;
  const { data: game, error } = useQuery(gameQuery(gameId));
  useTitle(t('game.title', { gameId }));

  if (error?.definite) return <DeadEnd reason={error.code} />;
  return (
    <div className="page">
      {game && <Heading game={game} />}
      <GamePanel gameId={gameId} nickname={cameFrom?.nickname} />
    </div>
  );
}

function Heading({ game }: { game: GameDetail }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  useNote({ facts: gameFacts(useTranslation(), game) });
  return (
    <div className="page-heading">
      <h1>{t('game.heading', { mode: t(`mode.${game.mode}`) })}</h1>
      <p className="muted">
        <time dateTime={game.startedAt}>{format.dateTime(game.startedAt)}</time>
        {` · ID ${game.gameId}`}
      </p>
    </div>
  );
}
