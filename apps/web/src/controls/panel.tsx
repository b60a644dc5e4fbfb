import { type ReactNode, useId } from 'react';

interface PanelProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  /** Small print under the content. */
  note?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, aside, note, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section className="card panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      {children}
      {note && <small className="panel-note">{note}</small>}
    </section>
  );
}
