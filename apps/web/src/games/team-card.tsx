import type { GameDetail } from '@restat/contracts';
import type { Mode } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Equipment } from '../art/equipment.tsx';
import { Portrait } from '../art/portrait.tsx';
import { Meter } from '../controls/meter.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { Exit, GameRp, Kda, Placement, resultOf } from './figures.tsx';

type Team = GameDetail['teams'][number];

interface TeamCardProps {
  team: Team;
  mode: Mode;
  /** The most that anyone in the game dealt, which fills a damage bar. */
  topDamage: number;
  highlighted: string | undefined;
}

export function TeamCard({ team, mode, topDamage, highlighted }: TeamCardProps): ReactNode {
  const { t } = useTranslation();
  const { placement, players } = team;
  const outcome = { mode, placement, won: players.some(({ won }) => won) };
  // Someone who gave up keeps the team's kills of that moment.
  const teamKills = Math.max(...players.map((player) => player.teamKills));
  const title = t('game.team', { team: team.team });
  return (
    <section className="card team" data-result={resultOf(outcome)} aria-label={title}>
      <header>
        <Placement game={outcome} />
        <div className="stack">
          <h2>{title}</h2>
          <small>{t('game.teamKills', { count: teamKills })}</small>
        </div>
      </header>
      <ul>
        {players.map((player, index) => (
          <li
            key={index}
            className="participant"
            aria-current={player.nickname === highlighted || undefined}
          >
            <Participant player={player} topDamage={topDamage} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Participant({
  player,
  topDamage,
}: {
  player: Team['players'][number];
  topDamage: number;
}): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  return (
    <>
      <span className="labelled">
        <Portrait code={player.characterCode} level={player.characterLevel} />
        <span className="stack">
          <span className="participant-name">
            {player.nickname === null || player.bot ? (
              <span className="muted">{player.nickname ?? t('game.anonymous')}</span>
            ) : (
              <PlayerLink nickname={player.nickname} />
            )}
            {player.bot && <span className="badge">{t('game.bot')}</span>}
            <Exit game={player} />
          </span>
          <small>
            {names.character(player.characterCode)} · {names.weapon(player.weaponCode)}
          </small>
        </span>
      </span>
      <Kda game={player} />
      <span className="participant-damage">
        <b>{format.whole(player.damage)}</b> <small>{t('figure.damage')}</small>
        <Meter value={player.damage} max={topDamage} />
      </span>
      <GameRp game={player} />
      <Equipment items={player.equipment} />
    </>
  );
}
