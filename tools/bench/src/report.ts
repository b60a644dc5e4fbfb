import { arch, availableParallelism, cpus, loadavg } from 'node:os';
import type { Findings } from './suite.ts';

const format = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 }).format;

export function describeMachine(): string {
  const cores = `${availableParallelism()} ${arch()} cores (${cpus()[0]?.model})`;
  return `${cores}, Node ${process.versions.node}, load ${loadavg()[0]?.toFixed(1)}`;
}

function table(rows: string[][]): string[] {
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(width(column))).join('   ')}`.trimEnd(),
  );
}

/** A row per subject and a column per metric: the median, with the range of the rounds. */
export function formatReport(report: Findings & { name: string; description: string }): string {
  const { name, description, figures, targets } = report;
  const subjects = [...new Set(figures.map((figure) => figure.subject))];
  const metrics = [...new Set(figures.map((figure) => figure.metric))];
  const cell = (subject: string, metric: string): string => {
    const figure = figures.find((one) => one.subject === subject && one.metric === metric);
    if (!figure) return '';
    const range = figure.samples.length > 1 ? ` (${format(figure.min)}–${format(figure.max)})` : '';
    return format(figure.median) + range;
  };
  return [
    `${name}: ${description}`,
    ...table([
      ['', ...metrics],
      ...subjects.map((subject) => [subject, ...metrics.map((metric) => cell(subject, metric))]),
    ]),
    ...table(
      targets.map(({ met, claim, value, bound }) => [
        met ? 'met' : 'MISSED',
        `${claim}: ${format(value)} (${bound})`,
      ]),
    ),
  ].join('\n');
}
