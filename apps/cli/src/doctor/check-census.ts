import { censusStatus } from '@restat/census';
import type { Config } from '@restat/runtime';
import { withServices } from '../connect.ts';

const percent = (share: number | null): string => `${(100 * (share ?? 0)).toFixed(1)}%`;
const gigabytes = (bytes: number): string => `${Number((bytes / 1e9).toFixed(3))} GB`;

export async function checkCensus(config: Config, tell: (fact: string) => void): Promise<string[]> {
  const census = await withServices(config, censusStatus);
  const { state, reason, coverage, days, lagSeconds, calls } = census;
  const stopped = ['full', 'disk_low', 'paused', 'failing'].includes(state);
  if (!stopped) tell(reason);
  if (lagSeconds !== null) {
    tell(
      `It has read ${percent(coverage)} of the game ids of ${days} days, and ${percent(census.lastDayCoverage)} of the last day's. Its newest games are ${Math.round(lagSeconds / 60)} min old.`,
    );
    tell(
      `It takes ${gigabytes(census.diskBytes)} of ${gigabytes(census.maxDiskBytes)}, and has spent ${calls ?? 0} calls since Redis was empty. The whole database takes ${gigabytes(census.databaseBytes)}.`,
    );
  }
  return stopped ? [reason] : [];
}
