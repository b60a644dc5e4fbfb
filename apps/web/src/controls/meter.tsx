import type { ReactNode } from 'react';

/** A bar beside a figure; the figure carries the meaning. */
export function Meter({ value, max }: { value: number; max: number }): ReactNode {
  return (
    <span className="meter" aria-hidden>
      <span style={{ width: `${max > 0 ? Math.min(100, (value / max) * 100) : 0}%` }} />
    </span>
  );
}
