import type { Grade, MaybeEdge } from '@restat/stats';
import type { ReactNode } from 'react';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';

/** The bar of an interval runs from this many RP below zero to as many above. */
const BAR_RP = 12;

export function GradeBadge({ grade }: { grade: Grade | null }): ReactNode {
  const { t } = useTranslation();
  return grade ? (
    <b className="grade" data-grade={grade}>
      {grade}
    </b>
  ) : (
    <span className="grade" role="img" aria-label={t('characters.noGrade')}>
      –
    </span>
  );
}

export function Interval({ edgeLow, edgeHigh }: MaybeEdge): ReactNode {
  const { t } = useTranslation();
  const { signedTenths } = useFormat();
  if (edgeLow === null) return null;
  return t('characters.interval', { low: signedTenths(edgeLow), high: signedTenths(edgeHigh) });
}

/** An edge and its interval. It has a colour only if all of the interval is on one side of zero. */
export function EdgeFigure({ of }: { of: MaybeEdge }): ReactNode {
  const format = useFormat();
  const { edge, edgeLow, edgeHigh } = of;
  if (edge === null || edgeLow === null || edgeHigh === null) return '–';
  const along = (rp: number): number => Math.max(0, Math.min(100, 50 + (50 * rp) / BAR_RP));
  return (
    <span className={`edge ${edgeLow > 0 ? 'good' : edgeHigh < 0 ? 'bad' : ''}`}>
      <span className="edge-bar" aria-hidden>
        <span style={{ left: `${along(edgeLow)}%`, right: `${100 - along(edgeHigh)}%` }} />
        <i style={{ left: `${along(edge)}%` }} />
      </span>
      <span className="stack">
        <b>{format.signedTenths(edge)}</b>
        <small>
          <Interval {...of} />
        </small>
      </span>
    </span>
  );
}

export interface Change {
  edgeChange?: number | null;
  edgeChangeMargin?: number | null;
}

export function ChangeFigure({ of }: { of: Change }): ReactNode {
  const format = useFormat();
  const { edgeChange: change = null, edgeChangeMargin: margin = null } = of;
  if (change === null || margin === null) return '–';
  return (
    <span className={`stack ${change > margin ? 'good' : change < -margin ? 'bad' : ''}`}>
      {format.signedTenths(change)}
      <small>±{format.tenths(margin)}</small>
    </span>
  );
}
