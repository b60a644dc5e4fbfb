import type { GameDetail, GamePlayer } from '@restat/contracts';
import { isSolo, type Measure, type Mode } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from '../language/translation.ts';
import { type Outcome, Placement, resultOf } from './figures.tsx';
import { Participant } from './participant.tsx';

type Team = GameDetail['teams'][number];

interface TeamCardProps {
  id: string;
  team: Team;
  mode: Mode;
  own: GamePlayer | undefined;
  measure: Measure;
  /** The game's highest total of that measure, which fills a bar. */
  most: number;
}

export function outcomeOf({ placement, players }: Team, mode: Mode): Outcome {
  return { mode, placement, won: players.some(({ won }) => won) };
}

export function TeamCard({ id, team, mode, own, measure, most }: TeamCardProps): ReactNode {
  const { t } = useTranslation();
  const { players } = team;
  const outcome = outcomeOf(team, mode);
  // Someone who gave up keeps the team's kills of that moment.
  const teamKills = Math.max(...players.map((player) => player.teamKills));
  const solo = isSolo(mode);
  const title = solo ? undefined : t('game.team', { team: team.team });
  const ownFirst = players.toSorted((a, b) => Number(b === own) - Number(a === own));
  return (
    <section
      id={id}
      tabIndex={-1}
      className="card team"
      data-result={resultOf(outcome)}
      data-solo={solo || undefined}
      aria-label={title}
    >
      <header>
        <Placement game={outcome} />
        {title && <h2>{title}</h2>}
        {title && <small>{t('game.teamKills', { count: teamKills })}</small>}
      </header>
      <ul>
        {ownFirst.map((player) => (
          <Participant
            key={`${player.characterCode} ${player.damage} ${player.nickname}`}
            player={player}
            own={player === own}
            measure={measure}
            most={most}
          />
        ))}
      </ul>
    </section>
  );
}
