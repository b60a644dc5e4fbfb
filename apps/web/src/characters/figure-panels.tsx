import type { Character } from '@restat/contracts';
import { GRADE_EDGES, type Measure, MEASURE_NAMES } from '@restat/stats';
import { type ReactNode, useMemo } from 'react';
import { TierLabel } from '../art/emblem.tsx';
import { Panel } from '../controls/panel.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { Table } from '../controls/table.tsx';
import { TimeChart } from '../controls/time-chart.tsx';
import { useFormat } from '../language/format.ts';
import { useTranslation } from '../language/translation.ts';
import { Sideways } from './character-table.tsx';
import { COLUMNS, faintIfFew, FEW_GAMES, figureColumn, filledColumns } from './columns.tsx';

export function ByTier({ tiers }: Pick<Character, 'tiers'>): ReactNode {
  const { t } = useTranslation();
  if (tiers.length === 0) return null;
  return (
    <Panel title={t('characters.byTier')}>
      <Sideways label={t('characters.byTier')}>
        <Table
          className="compact character-table"
          rows={[...tiers].reverse()}
          rowProps={faintIfFew}
          columns={[
            {
              header: t('figure.tier'),
              fill: true,
              cell: ({ tier }) => <TierLabel tier={{ name: tier, division: null }} />,
            },
            ...filledColumns(tiers).map((column) => figureColumn(column, t)),
          ]}
        />
      </Sideways>
    </Panel>
  );
}

export function Trend({ trend }: Pick<Character, 'trend'>): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { days, timesMs, edges, rates } = useMemo(() => {
    const days = trend.filter(({ games }) => games >= FEW_GAMES);
    return {
      days,
      // Midnight in the visitor's time zone, which is where the chart marks a date.
      timesMs: days.map(({ day }) => Date.parse(`${day}T00:00`)),
      edges: [{ label: t('characters.edge'), values: days.map(({ edge }) => edge) }],
      rates: (['pickRate', 'winRate'] as const).map((rate) => ({
        label: t(COLUMNS[rate].label),
        values: days.map((day) => 100 * day[rate]),
      })),
    };
  }, [trend, t]);
  // With these in view, a swing of a few tenths does not fill the chart.
  const gradeMarks = [-GRADE_EDGES.outer, 0, GRADE_EDGES.outer].map((value) => ({
    value,
    label: format.signed(value),
  }));
  const time = {
    timesMs,
    formatTime: (ms: number) => format.calendarDay(days[timesMs.indexOf(ms)]!.day),
    formatTick: format.monthDay,
  };
  const games = t('gameCount', { count: FEW_GAMES });
  return (
    <Panel title={t('characters.overTime')} note={t('characters.overTimeMeans', { games })}>
      <div className="panel-body">
        {timesMs.length < 2 ? (
          <p className="muted">{t('characters.noTrend')}</p>
        ) : (
          <>
            {trend.some(({ edge }) => edge !== null) && (
              <TimeChart
                {...time}
                description={t('characters.edgeByDay')}
                series={edges}
                marks={gradeMarks}
                formatValue={format.signedTenths}
              />
            )}
            <TimeChart
              {...time}
              description={t('characters.ratesByDay')}
              series={rates}
              formatValue={(value) => format.percent(value && value / 100)}
              fromZero
            />
          </>
        )}
      </div>
    </Panel>
  );
}

const PERCENTILES = ['p10', 'p25', 'p50', 'p75', 'p90'] as const;

export function PerMinute({ perMinute }: Pick<Character, 'perMinute'>): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const measures = MEASURE_NAMES.filter((name) => perMinute[name].p50 !== null);
  if (measures.length === 0) return null;
  const games = t('gameCount', { count: perMinute[measures[0]!].games });
  return (
    <Panel title={t('characters.perMinute')} note={t('characters.perMinuteMeans', { games })}>
      <Table
        className="compact"
        rows={measures}
        columns={[
          { fill: true, cell: (name) => t(`measure.${name}`) },
          ...PERCENTILES.map((percentile) => ({
            header: `${percentile.slice(1)}%`,
            className: percentile === 'p50' ? undefined : 'muted',
            cell: (name: Measure) =>
              format[perMinute[name].p90! < 20 ? 'tenths' : 'whole'](perMinute[name][percentile]),
          })),
        ]}
      />
    </Panel>
  );
}

export function BestPlayers({ players }: Pick<Character, 'players'>): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  return (
    <Panel title={t('characters.bestPlayers')} note={t('characters.bestPlayersMeans')}>
      {players.length === 0 ? (
        <p className="panel-body muted">{t('characters.noPlayers')}</p>
      ) : (
        <Table
          className="compact"
          rows={players}
          columns={[
            { header: t('figure.player'), fill: true, cell: (one) => <PlayerLink {...one} /> },
            { header: t('characters.edge'), cell: ({ edge }) => format.signedTenths(edge) },
            { header: t('figure.winRate'), cell: ({ winRate }) => format.percent(winRate) },
            { header: t('figure.games'), cell: ({ games }) => format.whole(games) },
          ]}
        />
      )}
    </Panel>
  );
}
