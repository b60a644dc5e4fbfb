import { endedAtMs } from '@restat/stats';
import type { Group } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useServerNow } from '../api/server-clock.ts';
import { Portrait } from '../art/portrait.tsx';
import { Panel } from '../controls/panel.tsx';
import { Blank } from '../controls/states.tsx';
import { GameRp, Kda, Placement } from '../games/figures.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

export function GroupGames({ games }: Pick<Group, 'games'>): ReactNode {
  const { t } = useTranslation();
  const now = useServerNow(10_000);
  return (
    <Panel title={t('group.latestGames')}>
      {games.length === 0 ? (
        <Blank title={t('noGames')} />
      ) : (
        <ol>
          {games.map((game) => (
            <SharedGame key={game.gameId} {...game} now={now} />
          ))}
        </ol>
      )}
    </Panel>
  );
}

function SharedGame({ gameId, players, now }: Group['games'][number] & { now: number }): ReactNode {
  const { t } = useTranslation();
  const names = useNames();
  const format = useFormat();
  const [first] = players;
  if (!first) return null;
  const endedAt = new Date(Math.max(...players.map(endedAtMs))).toISOString();
  return (
    <li>
      <Link className="group-game" to={`/games/${gameId}`} state={{ nickname: first.nickname }}>
        <small>
          {t(`mode.${first.mode}`)} · <time dateTime={endedAt}>{format.ago(endedAt, now)}</time>
        </small>
        {players.map((player) => (
          <span key={player.nickname} className="group-player">
            <Placement game={player} />
            <span className="labelled">
              <Portrait code={player.characterCode} />
              <span className="stack">
                <b>{player.nickname}</b>
                <small>{names.character(player.characterCode)}</small>
              </span>
            </span>
            <Kda game={player} />
            <GameRp game={player} />
          </span>
        ))}
      </Link>
    </li>
  );
}
