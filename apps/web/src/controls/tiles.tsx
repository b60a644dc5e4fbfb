import './tiles.css';
import type { ReactNode } from 'react';

/** A strip of headline figures. */
export function Tiles({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section className="card panel" aria-label={label}>
      <dl className="tiles">{children}</dl>
    </section>
  );
}

interface TileProps {
  label: string;
  value: ReactNode;
  detail?: ReactNode;
}

export function Tile({ label, value, detail }: TileProps): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className="tile-value">{value}</dd>
      <dd>{detail}</dd>
    </div>
  );
}
