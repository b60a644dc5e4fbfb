import './characters.css';
import type { CharacterRow } from '@restat/contracts';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import { CharacterLabel } from '../art/portrait.tsx';
import { Meter } from '../controls/meter.tsx';
import { Blank } from '../controls/states.tsx';
import { Cell, type Column, COLUMNS, FEW_GAMES, isAscending, type Sorting } from './columns.tsx';
import { characterPath } from './sample-filters.tsx';

interface CharacterTableProps {
  rows: readonly CharacterRow[];
  columns: readonly Column[];
  /** The query of the links to each character's page. */
  search: string;
  sorting?: Sorting & { onSort: (column: Column) => void };
}

export function CharacterTable({ rows, columns, search, sorting }: CharacterTableProps): ReactNode {
  const { t } = useTranslation();
  if (rows.length === 0)
    return <Blank title={t('characters.empty')} hint={t('characters.emptyHint')} />;
  const topPickRate = Math.max(...rows.map(({ pickRate }) => pickRate));
  const order = sorting && (isAscending(sorting) ? 'ascending' : 'descending');
  return (
    <table className="table character-table">
      <thead>
        <tr>
          <th className="fill">{t('figure.character')}</th>
          {columns.map((column) => (
            <th
              key={column}
              data-column={column}
              aria-sort={sorting?.by === column ? order : undefined}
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
              <Link to={characterPath(row, search)}>
                <CharacterLabel code={row.characterCode} weaponCode={row.weaponCode} />
              </Link>
            </th>
            {columns.map((column) => (
              <td key={column} data-column={column}>
                <Cell row={row} column={column} />
                {column === 'pickRate' && <Meter value={row.pickRate} max={topPickRate} />}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Lets a table that is wider than the screen be moved sideways, under its first column. */
export function Sideways({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="sideways" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
