import type { CharacterRow } from '@restat/contracts';
import type { Translate } from '@restat/languages';
import { GRADES } from '@restat/stats';
import type { ReactNode } from 'react';
import type { TableColumn } from '../controls/table.tsx';
import { useFormat } from '../language/format.ts';
import { type Change, ChangeFigure, EdgeFigure, GradeBadge } from './edge.tsx';

export const COLUMNS = {
  grade: { label: 'characters.grade' },
  edge: { label: 'characters.edge' },
  edgeChange: { label: 'characters.change' },
  pickRate: { label: 'figure.pickRate', style: 'percent' },
  winRate: { label: 'figure.winRate', style: 'percent' },
  top3Rate: { label: 'figure.top3', style: 'percent' },
  averagePlacement: { label: 'figure.averagePlacement', style: 'tenths' },
  averageDamage: { label: 'figure.averageDamage', style: 'whole' },
  games: { label: 'figure.games', style: 'whole' },
} as const;
export type Column = keyof typeof COLUMNS;

export type Figures = Omit<CharacterRow, 'characterCode' | 'weaponCode' | keyof Change> & Change;

/** Those in which some row has a value. */
export function filledColumns(rows: readonly Figures[]): Column[] {
  return (Object.keys(COLUMNS) as Column[]).filter((column) =>
    rows.some((row) => (row[column] ?? null) !== null),
  );
}

export function Cell({ row, column }: { row: Figures; column: Column }): ReactNode {
  const format = useFormat();
  if (column === 'grade') return <GradeBadge grade={row.grade} />;
  if (column === 'edge') return <EdgeFigure of={row} />;
  if (column === 'edgeChange') return <ChangeFigure of={row} />;
  return format[COLUMNS[column].style](row[column]);
}

export function figureColumn(column: Column, t: Translate): TableColumn<Figures> {
  return {
    header: t(COLUMNS[column].label),
    className: column === 'games' ? 'muted' : undefined,
    cell: (row) => <Cell row={row} column={column} />,
  };
}

export interface Sorting {
  by: Column;
  /** Worst first. */
  reversed: boolean;
}

/** Below this, a rate says more about luck than about the character. */
export const FEW_GAMES = 20;

/** Of a table's row. */
export function faintIfFew({ games }: { games: number }): { className?: string } {
  return games < FEW_GAMES ? { className: 'muted' } : {};
}

export function isAscending({ by, reversed }: Sorting): boolean {
  return (by === 'averagePlacement') !== reversed;
}

/** Either way, small samples and missing values go last, or one lucky game would lead. */
export function sorted<Row extends Figures>(rows: readonly Row[], sorting: Sorting): Row[] {
  const { by } = sorting;
  const valueOf = (row: Row): number | null =>
    by === 'grade' ? row.grade && -GRADES.indexOf(row.grade) : (row[by] ?? null);
  const isDoubtful = (row: Row): boolean =>
    valueOf(row) === null || (by !== 'games' && by !== 'pickRate' && row.games < FEW_GAMES);
  const direction = isAscending(sorting) ? 1 : -1;
  return [...rows].sort(
    (a, b) =>
      Number(isDoubtful(a)) - Number(isDoubtful(b)) ||
      direction * ((valueOf(a) ?? 0) - (valueOf(b) ?? 0) || (a.edge ?? 0) - (b.edge ?? 0)),
  );
}
