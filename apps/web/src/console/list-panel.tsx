import type { ReactNode } from 'react';
import { Panel } from '../controls/panel.tsx';
import { Table } from '../controls/table.tsx';
import { useFormat } from '../language/format.ts';

interface ListPanelProps {
  title: string;
  columns: string[];
  rows: { key: string | number; cells: ReactNode[] }[];
  empty: string;
  children?: ReactNode;
}

export function ListPanel({ title, columns, rows, empty, children }: ListPanelProps): ReactNode {
  return (
    <Panel title={title}>
      {rows.length === 0 ? (
        <p className="panel-body muted">{empty}</p>
      ) : (
        <div className="console-list" tabIndex={0} role="group" aria-label={`${title} table`}>
          <Table<(typeof rows)[number]>
            rows={rows}
            keyOf={({ key }) => key}
            columns={columns.map((header, at) => ({ header, cell: (row) => row.cells[at] }))}
          />
        </div>
      )}
      {children}
    </Panel>
  );
}

interface ListTotalProps {
  total: number;
  shown: number;
  /** Buttons that act on them all. */
  children: ReactNode;
}

export function ListTotal({ total, shown, children }: ListTotalProps): ReactNode {
  const { whole } = useFormat();
  if (total === 0) return null;
  return (
    <div className="panel-body">
      <div className="actions">
        <span className="muted">
          {whole(total)} in all{total > shown && `; the newest ${shown} are shown`}
        </span>
        {children}
      </div>
    </div>
  );
}
