import './game-row.css';
import { endedAtMs, type Game, isSolo } from '@restat/stats';
import { type ReactNode, useRef } from 'react';
import { Link } from 'react-router';
import { Equipment } from '../art/equipment.tsx';
import { Icon } from '../art/icon.tsx';
import { CharacterLabel } from '../art/portrait.tsx';
import { Thing } from '../art/thing.tsx';
import { Exit, Placement, resultOf, RpChange } from '../games/figures.tsx';
import { GamePanel } from '../games/game-panel.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { useOpenedGames } from './use-opened-games.ts';

/**
 * A game that is opened at the foot of the window would otherwise seem not to open. Give this to a
 * plain element: a `Link` calls its ref again at each render, which would scroll at each update.
 */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** One game in a player's table. It opens in place. */
export function GameRow({ game, nickname }: { game: Game; nickname: string }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const opener = useRef<HTMLButtonElement>(null);
  const [opened, toggle] = useOpenedGames();
  const open = opened.includes(game.gameId);
  function close(): void {
    // Before the page shrinks, so that the visitor is back where they opened it.
    opener.current?.focus();
    toggle(game.gameId);
  }
  return (
    <>
      <div className="game-row" role="row" data-result={resultOf(game)}>
        <Cell column="place">
          <button
            ref={opener}
            className="game-opener"
            aria-expanded={open}
            aria-description={format.dateTime(endedAtMs(game))}
            onClick={() => toggle(game.gameId)}
          >
            <Placement game={game} />
            <Icon name="chevron" />
          </button>
        </Cell>
        <Figures game={game} />
      </div>
      {open && (
        <div role="row">
          <div className="opened-game" role="cell">
            <p ref={reveal}>
              <Link className="link" to={`/games/${game.gameId}`} state={{ nickname }}>
                {t('profile.gamePage')}
                <Icon name="arrow" />
              </Link>
            </p>
            <GamePanel gameId={game.gameId} nickname={nickname} />
            <button className="button" onClick={close}>
              {t('profile.closeGame')}
            </button>
          </div>
        </div>
      )}
    </>
  );
}

/** In the order of the table's headers. */
function Figures({ game }: { game: Game }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { coreTrait, tacticalSkill } = game;
  const endedAt = new Date(endedAtMs(game)).toISOString();
  return (
    <>
      <Cell column="when">
        <b>{t(`mode.${game.mode}`)}</b>
        <small>
          <time dateTime={endedAt}>{format.time(endedAt)}</time>
        </small>
        <Exit game={game} />
      </Cell>
      <Cell column="who">
        <CharacterLabel
          code={game.characterCode}
          weaponCode={game.weaponCode}
          level={game.characterLevel}
        />
      </Cell>
      <Cell column="kda">
        <b>
          {game.kills} <i>/</i> {game.deaths} <i>/</i> {game.assists}
        </b>
      </Cell>
      <Cell column="team">{!isSolo(game.mode) && game.teamKills}</Cell>
      <Cell column="damage">{format.whole(game.damage)}</Cell>
      <Cell column="length">{format.duration(game.durationSeconds)}</Cell>
      <Cell column="rp">
        {game.rpChange !== null && <RpChange change={game.rpChange} />}
        {game.rpAfter !== null && <small>{format.whole(game.rpAfter)}</small>}
      </Cell>
      <Cell column="items">
        <Equipment items={game.equipment} />
      </Cell>
      <Cell column="choices">
        {!!coreTrait && <Thing kind="trait" code={coreTrait} />}
        {!!tacticalSkill && <Thing kind="tacticalSkill" code={tacticalSkill} />}
      </Cell>
    </>
  );
}

function Cell({ column, children }: { column: string; children: ReactNode }): ReactNode {
  return (
    <div role="cell" data-column={column} style={{ gridArea: column }}>
      {children}
    </div>
  );
}
