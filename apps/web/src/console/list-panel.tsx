import type { ReactNode } from 'react';
import { Panel } from '../controls/panel.tsx';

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
          <table className="table">
            <thead>
              <tr>
                {columns.map((column) => (
                  <th key={column}>{column}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ key, cells }) => (
                <tr key={key}>
                  {cells.map((cell, index) => (
                    <td key={columns[index]}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {children}
    </Panel>
  );
}
