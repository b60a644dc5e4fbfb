import type { CharacterRow } from '@restat/contracts';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useCallback,
  useState,
} from 'react';
import { Link, useLocation } from 'react-router';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';
import { GradeBadge } from './edge.tsx';
import { LABEL_GAP, placeLabels } from './place-labels.ts';
import { characterPath } from './sample-filters.tsx';

interface EdgeChartProps {
  /** Those with a grade. They set the axes. */
  rows: readonly CharacterRow[];
  /** Those that match the search; the others are faint. */
  matching: readonly CharacterRow[];
}

const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

/** Pick rate against edge. The caption reads out the point chosen by pointer or arrow keys, or else the best. */
export function EdgeChart({ rows, matching }: EdgeChartProps): ReactNode {
  const { t } = useTranslation();
  const { search } = useLocation();
  const [format, names] = [useFormat(), useNames()];
  const [pointed, setPointed] = useState<CharacterRow>();
  const [size, setSize] = useState({ width: 0, height: 0 });
  const measure = useCallback((plot: HTMLElement | null) => {
    const resizes = new ResizeObserver(([entry]) => setSize(entry!.contentRect));
    resizes.observe(plot!);
    return () => resizes.disconnect();
  }, []);
  const points = rows
    .filter((row) => matching.includes(row))
    .sort((a, b) => a.pickRate - b.pickRate);
  const shown = pointed && points.includes(pointed) ? pointed : lowest(points, (row) => -row.edge!);

  const topPercent = Math.ceil(Math.max(...rows.map(({ pickRate }) => pickRate * 100)));
  const topRp = Math.max(
    2,
    2 * Math.ceil(Math.max(...rows.map(({ edge }) => Math.abs(edge!))) / 2),
  );
  // As percentages of the plot, from its top left.
  const x = (pickRate: number): number => (pickRate * 10_000) / topPercent;
  const y = (edge: number): number => 50 - (50 * edge) / topRp;

  const pixelsOf = ({ pickRate, edge }: CharacterRow): { x: number; y: number } => ({
    x: (size.width * x(pickRate)) / 100,
    y: (size.height * y(edge!)) / 100,
  });

  // Where names compete for room, the better character's is shown.
  const labels = [...points]
    .sort((a, b) => b.edge! - a.edge!)
    .map((row) => ({ ...pixelsOf(row), text: names.character(row.characterCode) }));
  const sides = placeLabels(labels, size.width);

  function point({ currentTarget, clientX, clientY }: PointerEvent): void {
    const { left, top } = currentTarget.getBoundingClientRect();
    const distanceTo = (row: CharacterRow): number =>
      Math.hypot(left + pixelsOf(row).x - clientX, top + pixelsOf(row).y - clientY);
    const nearest = lowest(points, distanceTo);
    // Otherwise the pointer would choose another on its way to the caption's link.
    if (nearest && distanceTo(nearest) < 24) setPointed(nearest);
  }

  function step(event: KeyboardEvent): void {
    const by = KEY_STEPS[event.key];
    if (!by || !shown) return;
    event.preventDefault();
    setPointed(points[points.indexOf(shown) + by] ?? shown);
  }

  return (
    <figure className="edge-chart">
      <figcaption aria-live="polite">
        {shown && (
          <>
            <GradeBadge grade={shown.grade} />
            <Link to={characterPath(shown, search)}>
              {names.character(shown.characterCode)} · {names.weapon(shown.weaponCode)}
            </Link>
            <small>
              {t('characters.edge')} <b>{format.signedTenths(shown.edge)}</b> ·{' '}
              {t('figure.pickRate')} <b>{format.percent(shown.pickRate)}</b>
            </small>
          </>
        )}
      </figcaption>
      <div
        ref={measure}
        className="edge-plot"
        role="img"
        aria-label={t('characters.chart')}
        tabIndex={0}
        onPointerDown={point}
        onPointerMove={point}
        onKeyDown={step}
      >
        <svg aria-hidden>
          {[-1, -0.5, 0, 0.5, 1].map((part) => (
            <svg key={part} y={`${y(part * topRp)}%`}>
              <line x2="100%" data-zero={part === 0} />
              <text x={-8} dy={4} textAnchor="end">
                {format.signed(part * topRp)}
              </text>
            </svg>
          ))}
          {[0, 0.5, 1].map((part) => (
            <text key={part} x={`${part * 100}%`} y="100%" dy={20} textAnchor="middle">
              {format.percent((part * topPercent) / 100)}
            </text>
          ))}
          {rows.map((row) => (
            <circle
              key={`${row.characterCode}/${row.weaponCode}`}
              cx={`${x(row.pickRate)}%`}
              cy={`${y(row.edge!)}%`}
              r={row === shown ? 7 : 4.5}
              data-grade={row.grade}
              data-state={row === shown ? 'shown' : points.includes(row) ? undefined : 'faint'}
            />
          ))}
          {labels.map(
            ({ x, y, text }, index) =>
              sides[index] && (
                <text
                  key={index}
                  className="point-name"
                  x={x}
                  y={y}
                  dy={4}
                  {...(sides[index] === 'left'
                    ? { dx: -LABEL_GAP, textAnchor: 'end' }
                    : { dx: LABEL_GAP })}
                >
                  {text}
                </text>
              ),
          )}
        </svg>
      </div>
    </figure>
  );
}

function lowest<T>(list: readonly T[], valueOf: (one: T) => number): T | undefined {
  return [...list].sort((a, b) => valueOf(a) - valueOf(b))[0];
}
