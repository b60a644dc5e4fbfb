import { endedAtMs, type Game, groupBy, isSolo, totalsOf } from '@restat/stats';
import type { ReactNode } from 'react';
import { RpChange } from '../games/figures.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { GameRow } from './game-row.tsx';

interface GameTableProps {
  nickname: string;
  /** Newest first. */
  games: Game[];
  /** The oldest day may then have more games than these. */
  hasOlder: boolean;
}

/** Games by the visitor's own days. It is laid out as a grid, which costs a real table its roles. */
export function GameTable({ nickname, games, hasOlder }: GameTableProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const days = [...groupBy(games, (game) => format.day(endedAtMs(game)))];
  const headers = {
    place: t('profile.column.placement'),
    when: t('filter.mode'),
    who: t('figure.character'),
    kda: t('figure.kda'),
    team: games.every(({ mode }) => isSolo(mode)) ? '' : t('profile.column.teamKills'),
    damage: t('figure.damage'),
    length: t('profile.column.length'),
    rp: games.every(({ rpAfter, rpChange }) => (rpAfter ?? rpChange) === null) ? '' : 'RP',
    items: t('profile.column.items'),
    choices: t('profile.column.choices'),
  };
  const short: Record<string, string> = {
    team: headers.team && t('profile.column.teamKillsShort'),
    damage: t('profile.column.damageShort'),
  };
  return (
    <div className="game-table" role="table" aria-label={t('profile.games')}>
      <div className="game-headers" role="row">
        {Object.entries(headers).map(([column, header]) => (
          <span
            key={column}
            role={header ? 'columnheader' : 'cell'}
            data-column={column}
            style={{ gridArea: column }}
            data-short={short[column]}
          >
            {header}
          </span>
        ))}
      </div>
      {/* In one list, so that rows stay in place when hydration divides the days anew. */}
      {days.flatMap(([day, played], index) => [
        <DayTotals
          key={`from ${played[0]!.gameId}`}
          day={day}
          games={played}
          partial={hasOlder && index === days.length - 1}
        />,
        ...played.map((game) => <GameRow key={game.gameId} game={game} nickname={nickname} />),
      ])}
    </div>
  );
}

interface DayTotalsProps {
  day: string;
  games: Game[];
  partial: boolean;
}

function DayTotals({ day, games, partial }: DayTotalsProps): ReactNode {
  const { t } = useTranslation();
  const { wins, rpChange } = totalsOf(games, []);
  const count = t('gameCount', { count: games.length });
  return (
    <div role="row">
      <div className="game-day" role="cell">
        <h3>{day}</h3>
        <span>
          {partial ? t('profile.partOfDay', { games: count }) : count}
          {` · ${t('winCount', { count: wins })}`}
          {rpChange !== null && (
            <>
              {' · '}
              <RpChange change={rpChange} /> RP
            </>
          )}
        </span>
      </div>
    </div>
  );
}
