import type { Character } from '@restat/contracts';
import { GRADE_EDGES, MEASURE_NAMES } from '@restat/stats';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { TierLabel } from '../art/emblem.tsx';
import { Panel } from '../controls/panel.tsx';
import { PlayerLink } from '../controls/player-link.tsx';
import { TimeChart } from '../controls/time-chart.tsx';
import { useFormat } from '../language/format.ts';
import { Sideways } from './character-table.tsx';
import { Cell, COLUMNS, FEW_GAMES, filledColumns } from './columns.tsx';
import { startOfDay } from './sample-filters.tsx';

export function ByTier({ tiers }: Pick<Character, 'tiers'>): ReactNode {
  const { t } = useTranslation();
  if (tiers.length === 0) return null;
  const columns = filledColumns(tiers);
  return (
    <Panel title={t('characters.byTier')}>
      <Sideways label={t('characters.byTier')}>
        <table className="table compact character-table">
          <thead>
            <tr>
              <th className="fill">{t('figure.tier')}</th>
              {columns.map((column) => (
                <th key={column}>{t(COLUMNS[column].label)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...tiers].reverse().map((row) => (
              <tr key={row.tier} className={row.games < FEW_GAMES ? 'muted' : undefined}>
                <th className="fill" scope="row">
                  <TierLabel tier={{ name: row.tier, division: null }} />
                </th>
                {columns.map((column) => (
                  <td key={column} data-column={column}>
                    <Cell row={row} column={column} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Sideways>
    </Panel>
  );
}

export function Trend({ trend }: Pick<Character, 'trend'>): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const { timesMs, edges, rates } = useMemo(() => {
    const days = trend.filter(({ games }) => games >= FEW_GAMES);
    return {
      timesMs: days.map(({ day }) => startOfDay(day)),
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
  const time = { timesMs, formatTime: format.date, formatTick: format.monthDay };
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
      <table className="table compact per-minute">
        <thead>
          <tr>
            <td className="fill" />
            {PERCENTILES.map((percentile) => (
              <th key={percentile}>{percentile.slice(1)}%</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {measures.map((name) => (
            <tr key={name}>
              <th className="fill" scope="row">
                {t(`measure.${name}`)}
              </th>
              {PERCENTILES.map((percentile) => (
                <td key={percentile} data-percentile={percentile}>
                  {format[perMinute[name].p90! < 20 ? 'tenths' : 'whole'](
                    perMinute[name][percentile],
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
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
        <table className="table compact">
          <thead>
            <tr>
              <th className="fill">{t('figure.player')}</th>
              <th>{t('characters.edge')}</th>
              <th>{t('figure.winRate')}</th>
              <th>{t('figure.games')}</th>
            </tr>
          </thead>
          <tbody>
            {players.map(({ nickname, edge, winRate, games }) => (
              <tr key={nickname}>
                <th className="fill" scope="row">
                  <PlayerLink nickname={nickname} />
                </th>
                <td>{format.signedTenths(edge)}</td>
                <td>{format.percent(winRate)}</td>
                <td>{format.whole(games)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}
