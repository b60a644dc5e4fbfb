import type { Game } from '@restat/stats';
import type { ReactNode } from 'react';
import { resultOf } from '../games/figures.tsx';
import { useTranslation } from '../language/translation.ts';

const LENGTH = 20;

/** The latest placements in one line, small enough for a phone. */
export function PlacementStrip({ newestFirst }: { newestFirst: readonly Game[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <ol className="placement-strip" aria-label={t('profile.lastPlacements')}>
      {newestFirst.slice(0, LENGTH).map((game) => (
        <li key={game.gameId} className="placement" data-result={resultOf(game)}>
          {game.mode === 'cobalt' ? t(game.won ? 'game.win' : 'game.loss')[0] : game.placement}
        </li>
      ))}
    </ol>
  );
}
