import './characters.css';
import type { CharacterRow } from '@restat/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CharacterLabel } from '../art/portrait.tsx';
import { Meter } from '../controls/meter.tsx';
import { Blank } from '../controls/states.tsx';
import { Table, type TableColumn } from '../controls/table.tsx';
import { useTranslation } from '../language/translation.ts';
import { type Column, faintIfFew, figureColumn, isAscending, type Sorting } from './columns.tsx';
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
  const figures = columns.map((column): TableColumn<CharacterRow> => {
    const { header, className, cell } = figureColumn(column, t);
    return {
      header: sorting ? <button onClick={() => sorting.onSort(column)}>{header}</button> : header,
      className,
      sort: sorting?.by === column ? order : undefined,
      cell: (row) => (
        <>
          {cell(row)}
          {column === 'pickRate' && <Meter value={row.pickRate} max={topPickRate} />}
        </>
      ),
    };
  });
  const name = (row: CharacterRow): ReactNode => (
    <Link to={characterPath(row, search)}>
      <CharacterLabel code={row.characterCode} weaponCode={row.weaponCode} />
    </Link>
  );
  return (
    <Table
      className="character-table"
      rows={rows}
      keyOf={(row) => `${row.characterCode}/${row.weaponCode}`}
      rowProps={faintIfFew}
      columns={[{ header: t('figure.character'), fill: true, cell: name }, ...figures]}
    />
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
