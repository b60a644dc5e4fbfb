import type { ReactNode } from 'react';
import { Panel } from '../controls/panel.tsx';
import { TimeChart } from '../controls/time-chart.tsx';
import { useFormat } from '../language/format.ts';
import type { Sample } from './samples.ts';

const CHARTS = [
  { title: 'Queue depth', figures: 'depths', style: 'whole' },
  { title: 'Calls to the game per second', figures: 'rates', style: 'tenths' },
  { title: 'Pending games', figures: 'pending', style: 'whole' },
  { title: 'Flush lag', figures: 'lag', style: 'tenths' },
] as const;

const clock = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export function StatusCharts({ samples }: { samples: readonly Sample[] }): ReactNode {
  const format = useFormat();
  const timesMs = samples.map(({ atMs }) => atMs);
  return CHARTS.map(({ title, figures, style }) => {
    const labels = new Set(samples.flatMap((sample) => Object.keys(sample[figures])));
    return (
      <Panel key={title} title={title}>
        <div className="panel-body">
          <TimeChart
            description={`${title} since the console was opened`}
            timesMs={timesMs}
            series={[...labels].map((label) => ({
              label,
              values: samples.map((sample) => sample[figures][label] ?? null),
            }))}
            formatTime={clock.format}
            formatTick={clock.format}
            formatValue={format[style]}
            fromZero
          />
        </div>
      </Panel>
    );
  });
}
