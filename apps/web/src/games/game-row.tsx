import './game-row.css';
import type { Game } from '@restat/stats';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { Equipment } from '../art/equipment.tsx';
import { CharacterLabel } from '../art/portrait.tsx';
import { useFormat } from '../language/format.ts';
import { Exit, GameRp, Kda, Placement, resultOf } from './figures.tsx';

/** One game in a player's list. The game page it opens highlights that player. */
export function GameRow({ game, nickname }: { game: Game; nickname: string }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  return (
    <Link
      className="game-row"
      data-result={resultOf(game)}
      to={`/games/${game.gameId}`}
      state={{ nickname }}
    >
      <Placement game={game} />
      <span className="game-when">
        <b>{t(`mode.${game.mode}`)}</b>
        <small>
          <time dateTime={game.startedAt}>{format.time(game.startedAt)}</time>
        </small>
        <Exit game={game} />
      </span>
      <CharacterLabel
        code={game.characterCode}
        weaponCode={game.weaponCode}
        level={game.characterLevel}
      />
      <Kda game={game} />
      <span className="stack game-damage">
        <b>{format.whole(game.damage)}</b>
        <small>{t('figure.damage')}</small>
      </span>
      <GameRp game={game} />
      <Equipment items={game.equipment} />
    </Link>
  );
}
