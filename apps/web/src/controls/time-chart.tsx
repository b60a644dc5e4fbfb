import 'uplot/dist/uPlot.min.css';
import './time-chart.css';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import type uPlot from 'uplot';
import { useFormat } from '../language/format.ts';
import { useTheme } from '../shell/theme.ts';

/** Mid-tones that read on both themes. */
const COLOURS = ['#14b58c', '#e0a21b', '#5b8def', '#d9639b', '#9a78ee', '#8794a3'];
const GRID = '#8794a326';
const MARK = '#8794a380';
const HEIGHT = 150;

export interface TimeChartProps {
  /** Says in words what the chart shows. */
  description: string;
  timesMs: number[];
  series: { label: string; values: (number | null)[] }[];
  formatTime: (ms: number) => string;
  formatTick: (ms: number) => string;
  formatValue: (value: number | null) => string;
  fromZero?: boolean;
  /** Named levels, drawn across the chart in place of its grid. All of them are kept in view. */
  marks?: { value: number; label: string }[];
}

/** Lines over time. The caption reads out the point that a pointer or the arrow keys pick, or else the newest. */
export function TimeChart(props: TimeChartProps): ReactNode {
  const { description, timesMs, series, formatTime, formatValue } = props;
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  // The caption is drawn on the server. The lines need a canvas, and a library that is loaded for it.
  const [Plot, setPlot] = useState<typeof uPlot>();
  useEffect(() => void import('uplot').then((library) => setPlot(() => library.default)), []);
  const theme = useTheme();
  const format = useFormat();
  const marksKey = JSON.stringify(props.marks);
  const create = useEffectEvent(
    (Plot: typeof uPlot, element: HTMLElement) =>
      new Plot(plotOptions(Plot, props, element, setPointed), [[]], element),
  );

  useEffect(() => {
    if (!Plot) return;
    const element = holder.current!;
    const chart = (plot.current = create(Plot, element));
    const resizes = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      chart.destroy();
    };
  }, [Plot, theme, format, series.length, marksKey]);

  useEffect(() => {
    plot.current?.setData([timesMs, ...series.map(({ values }) => values)]);
  }, [Plot, theme, format, marksKey, timesMs, series]);

  const index = Math.min(pointed ?? Infinity, timesMs.length - 1);
  const timeMs = timesMs[index];
  function step(event: KeyboardEvent): void {
    const steps: Record<string, number | undefined> = {
      ArrowLeft: Math.max(0, index - 1),
      ArrowRight: Math.min(timesMs.length - 1, index + 1),
      Home: 0,
      End: timesMs.length - 1,
    };
    const next = steps[event.key];
    const chart = plot.current;
    if (next === undefined || !chart || event.altKey || event.metaKey) return;
    event.preventDefault();
    chart.setCursor({ left: chart.valToPos(timesMs[next]!, 'x'), top: 0 });
    // Points can lie closer together than the cursor can tell.
    setPointed(next);
  }
  return (
    <figure className="chart">
      <figcaption>
        {series.map(({ label, values }, line) => (
          <span key={label}>
            <i style={{ background: colourOf(line) }} />
            {label} <b>{formatValue(values[index] ?? null)}</b>
          </span>
        ))}
        <time>{timeMs && formatTime(timeMs)}</time>
      </figcaption>
      <div
        ref={holder}
        style={{ height: HEIGHT }}
        role="img"
        aria-label={description}
        tabIndex={0}
        onKeyDown={step}
      >
        <noscript>{description}</noscript>
      </div>
    </figure>
  );
}

function colourOf(line: number): string {
  return COLOURS[line % COLOURS.length]!;
}

function plotOptions(
  Plot: typeof uPlot,
  { series, formatTick, fromZero, marks = [] }: TimeChartProps,
  element: HTMLElement,
  onPoint: (index: number | null) => void,
): uPlot.Options {
  const { color, fontFamily } = getComputedStyle(element);
  const axis = { stroke: color, font: `11px ${fontFamily}`, ticks: { show: false } };
  const levels = marks.map(({ value }) => value);
  const range: uPlot.Range.Function = (_plot, min, max) =>
    fromZero
      ? [0, Math.max(4, max * 1.1)]
      : Plot.rangeNum(Math.min(min, ...levels), Math.max(max, ...levels), 0.02, true);
  const marked: uPlot.Axis = {
    size: 82,
    splits: () => levels,
    values: () => marks.map(({ label }) => label),
    grid: { stroke: MARK, width: 1, dash: [4, 4] },
  };
  return {
    width: element.clientWidth,
    height: HEIGHT,
    ms: 1,
    padding: [8, 22, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? null)] },
    scales: { y: { range } },
    axes: [
      {
        ...axis,
        size: 22,
        space: 60,
        grid: { show: false },
        values: (_plot, ticks) =>
          ticks.map(formatTick).map((text, at, all) => (text === all[at - 1] ? '' : text)),
      },
      { ...axis, size: 50, grid: { stroke: GRID, width: 1 }, ...(marks.length > 0 && marked) },
    ],
    series: [
      {},
      ...series.map((_, line) => ({
        stroke: colourOf(line),
        fill: series.length === 1 ? `${colourOf(line)}1f` : undefined,
        width: 2,
        points: { show: false },
      })),
    ],
  };
}
