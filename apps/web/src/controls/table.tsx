import type { ComponentProps, ReactNode } from 'react';

export interface TableColumn<Row> {
  header?: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Its cells name their rows, and it takes the width that the other columns leave. */
  fill?: boolean;
  /** Of its header and its cells. */
  className?: string;
  sort?: 'ascending' | 'descending';
}

interface TableProps<Row> extends ComponentProps<'table'> {
  /** One that is false is left out. */
  columns: readonly (TableColumn<Row> | false | undefined)[];
  rows: readonly Row[];
  /** For rows that can change places. Others go by their place. */
  keyOf?: (row: Row) => string | number;
  rowProps?: (row: Row) => ComponentProps<'tr'>;
}

export function Table<Row>(props: TableProps<Row>): ReactNode {
  const { columns, rows, keyOf, rowProps, className = '', ...table } = props;
  const shown = columns.flatMap((column) =>
    column ? { ...column, className: column.fill ? 'fill' : column.className } : [],
  );
  return (
    <table className={`table ${className}`} {...table}>
      <thead>
        <tr>
          {shown.map(({ header, className, sort }, at) => {
            const Header = header ? 'th' : 'td';
            return (
              <Header key={at} className={className} aria-sort={sort}>
                {header}
              </Header>
            );
          })}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, place) => (
          <tr key={keyOf?.(row) ?? place} {...rowProps?.(row)}>
            {shown.map(({ cell, fill, className }, at) => {
              const Cell = fill ? 'th' : 'td';
              return (
                <Cell key={at} className={className} scope={fill ? 'row' : undefined}>
                  {cell(row)}
                </Cell>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
