import type { Census } from '@restat/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '../api/request.ts';
import { Panel } from '../controls/panel.tsx';
import { Tile } from '../controls/tiles.tsx';
import { useFormat } from '../language/format.ts';

/** The figures only change with a flush. */
const POLL_MS = 5000;

export function CensusTiles(): ReactNode {
  const { whole, percent, rough } = useFormat();
  const { data: census } = useQuery({
    queryKey: ['census'],
    queryFn: () => request<Census>('/api/census'),
    refetchInterval: POLL_MS,
  });
  if (!census) return null;
  const { days, idsRead, ids, lagSeconds, prunedBefore } = census;
  const pruned = prunedBefore
    ? ` Its matches from before ${prunedBefore.slice(0, 16).replace('T', ' ')} UTC have been deleted, and their figures kept.`
    : '';
  return (
    <Panel title="Census" note={census.reason + pruned}>
      <dl className="tiles">
        <Tile
          label="Coverage"
          value={percent(census.coverage)}
          detail={`${whole(idsRead)} of ${whole(ids)} ids in ${days}\u00a0d`}
        />
        <Tile label="Last 24 h" value={percent(census.lastDayCoverage)} detail="of ids read" />
        <Tile
          label="Lag, min"
          value={whole(lagSeconds && lagSeconds / 60)}
          detail="age of its newest games"
        />
        <Tile
          label="Matches kept"
          value={whole(census.keptGames)}
          detail={`of ${whole(census.games)} read; ${whole(census.idsLeft)} ids to go`}
        />
        <Tile
          label="Disk, GB"
          value={rough(census.diskBytes / 1e9)}
          detail={`of ${rough(census.maxDiskBytes / 1e9)}; the whole database ${rough(census.databaseBytes / 1e9)}`}
        />
        <Tile label="Calls spent" value={whole(census.calls)} detail="since Redis was empty" />
      </dl>
    </Panel>
  );
}
