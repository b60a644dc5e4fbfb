import './figures.css';
import type { Game } from '@restat/stats';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';

export type Outcome = Pick<Game, 'mode' | 'placement' | 'won'>;

export function resultOf({ mode, placement, won }: Outcome): 'win' | 'top' | 'other' {
  if (won) return 'win';
  // Second place in Cobalt is a loss, and nothing is known of an unknown mode's.
  return placement <= 3 && mode !== 'cobalt' && mode !== 'unknown' ? 'top' : 'other';
}

export function Placement({ game }: { game: Outcome }): ReactNode {
  const { t } = useTranslation();
  const worded = game.mode === 'cobalt';
  return (
    <span className="placement" data-result={resultOf(game)} data-worded={worded || undefined}>
      {worded ? t(game.won ? 'game.win' : 'game.loss') : `#${game.placement}`}
    </span>
  );
}

export function RpChange({ change }: { change: number | null }): ReactNode {
  const tone = !change ? 'muted' : change > 0 ? 'good' : 'bad';
  return <b className={tone}>{useFormat().signed(change)}</b>;
}

export function Kda({ game }: { game: Game }): ReactNode {
  const { t } = useTranslation();
  return (
    <span className="stack kda">
      <b>
        {game.kills} <i>/</i> {game.deaths} <i>/</i> {game.assists}
      </b>
      <small>{t('figure.kda')}</small>
    </span>
  );
}

export function GameRp({ game }: { game: Game }): ReactNode {
  if (game.rpChange === null) return null;
  return (
    <span className="stack game-rp">
      <RpChange change={game.rpChange} />
      <small>RP</small>
    </span>
  );
}

/** How a player's game ended, when it was not by winning or falling. */
export function Exit({ game }: { game: Game }): ReactNode {
  const { t } = useTranslation();
  if (game.gaveUp) return <span className="badge warning">{t('game.gaveUp')}</span>;
  return game.escaped && <span className="badge">{t('game.escaped')}</span>;
}

interface PlacementRunProps {
  newestFirst: readonly Game[];
  /** Each placement opens its game. */
  linked?: boolean;
}

/** A run of games, shown oldest first. */
export function PlacementRun({ newestFirst, linked }: PlacementRunProps): ReactNode {
  return (
    <ol className="placement-run">
      {[...newestFirst].reverse().map((game) => (
        <li key={game.gameId}>
          {linked ? (
            <Link to={`/games/${game.gameId}`}>
              <Placement game={game} />
            </Link>
          ) : (
            <Placement game={game} />
          )}
        </li>
      ))}
    </ol>
  );
}
