import { MINUTE_MS, type Summary } from '@restat/stats';
import type { ReactNode } from 'react';
import { Panel } from '../controls/panel.tsx';
import { TimeChart } from '../controls/time-chart.tsx';
import { RpChange } from '../games/figures.tsx';
import { useFormat } from '../language/format.ts';
import { useNames } from '../language/names.ts';
import { useTranslation } from '../language/translation.ts';

/** A chart of less than this is marked in hours, not days. */
const BRIEF_MS = 36 * 3_600_000;
/** With more divisions in reach than this, only each tier's first is drawn. */
const MOST_LINES = 7;
const SQUADS = 8;
/** No lobby has more teams; a stray row must not draw a bar for every number up to its own. */
const MAX_PLACES = 24;

export function RpChart({ summary: { rp: points, rpSeason } }: { summary: Summary }): ReactNode {
  const { t } = useTranslation();
  const format = useFormat();
  const names = useNames();
  if (!rpSeason || points.length < 2) return null;
  const { seasonId, rpChange, fromRp, lines } = rpSeason;
  // The line starts just before the first game, so that it rises by all that the games won.
  const values = [fromRp, ...points.map(({ rp }) => rp)];
  const gameTimesMs = points.map(({ at }) => Date.parse(at));
  const timesMs = [gameTimesMs[0]! - MINUTE_MS, ...gameTimesMs];
  const marks = lines
    .filter(({ tier }) => lines.length <= MOST_LINES || (tier.division ?? 4) === 4)
    .map(({ tier, rp }) => ({ value: rp, label: names.tier(tier) }));
  const brief = timesMs.at(-1)! - timesMs[0]! < BRIEF_MS;
  return (
    <Panel
      title={t('profile.rpChart')}
      aside={
        <small>
          {names.season(seasonId)} · <RpChange change={rpChange} /> RP
        </small>
      }
      note={values.at(-1)! - fromRp !== rpChange && t('profile.rpMovedOtherwise')}
    >
      <div className="panel-body">
        <TimeChart
          description={t('profile.rpRange', { from: values[0]!, to: values.at(-1)! })}
          timesMs={timesMs}
          series={[{ label: 'RP', values }]}
          marks={marks}
          formatTime={format.dateTime}
          formatTick={brief ? format.time : format.monthDay}
          formatValue={format.whole}
        />
      </div>
    </Panel>
  );
}

export function PlacementChart({ summary }: { summary: Summary }): ReactNode {
  const { t } = useTranslation();
  const { placements, placementModes } = summary;
  const last = placements.at(-1);
  if (!last) return null;
  const most = Math.max(...placements.map(({ games }) => games));
  const places = Math.min(MAX_PLACES, Math.max(SQUADS, last.placement));
  const bars = Array.from({ length: places }, (_, index) => ({
    placement: index + 1,
    games: placements.find(({ placement }) => placement === index + 1)?.games ?? 0,
  }));
  return (
    <Panel
      title={t('profile.placements')}
      aside={<small>{placementModes.map((mode) => t(`mode.${mode}`)).join(' + ')}</small>}
    >
      <ol className="placement-bars">
        {bars.map(({ placement, games }) => (
          <li key={placement} aria-label={`#${placement}: ${t('gameCount', { count: games })}`}>
            <b>{games}</b>
            <span style={{ height: 2 + (games / most) * 62 }} />
            <small>{places > SQUADS ? placement : `#${placement}`}</small>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
