import './characters.css';
import type { Characters } from '@restat/contracts';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CharacterLabel } from '../art/portrait.tsx';
import { Meter } from '../controls/meter.tsx';
import { Blank } from '../controls/states.tsx';
import { useFormat } from '../language/format.ts';

/** Below this, a rate says more about luck than about the character. */
export const FEW_GAMES = 20;

export const COLUMNS = {
  pickRate: { label: 'figure.pickRate', style: 'percent' },
  winRate: { label: 'figure.winRate', style: 'percent' },
  top3Rate: { label: 'figure.top3', style: 'percent' },
  averagePlacement: { label: 'figure.averagePlacement', style: 'tenths' },
  averageDamage: { label: 'figure.averageDamage', style: 'whole' },
  games: { label: 'figure.games', style: 'whole' },
} as const;
export type Column = keyof typeof COLUMNS;

interface CharacterTableProps {
  rows: Characters['characters'];
  columns: readonly Column[];
  sorting?: { by: Column; onSort: (column: Column) => void };
}

export function CharacterTable({ rows, columns, sorting }: CharacterTableProps): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  if (rows.length === 0)
    return <Blank title={t('characters.empty')} hint={t('characters.emptyHint')} />;
  const topPickRate = Math.max(...rows.map(({ pickRate }) => pickRate));
  return (
    <table className="table character-table">
      <thead>
        <tr>
          <th className="fill">{t('figure.character')}</th>
          {columns.map((column) => (
            <th
              key={column}
              data-column={column}
              aria-sort={sorting?.by === column ? orderOf(column) : undefined}
            >
              {sorting ? (
                <button onClick={() => sorting.onSort(column)}>{t(COLUMNS[column].label)}</button>
              ) : (
                t(COLUMNS[column].label)
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr
            key={`${row.characterCode}/${row.weaponCode}`}
            className={row.games < FEW_GAMES ? 'muted' : undefined}
          >
            <th className="fill" scope="row">
              <CharacterLabel code={row.characterCode} weaponCode={row.weaponCode} />
            </th>
            {columns.map((column) => (
              <td key={column} data-column={column}>
                {format[COLUMNS[column].style](row[column])}
                {column === 'pickRate' && <Meter value={row.pickRate} max={topPickRate} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Best first. */
export function orderOf(column: Column): 'ascending' | 'descending' {
  return column === 'averagePlacement' ? 'ascending' : 'descending';
}
