import { MINUTE_MS } from '@restat/stats';
import { type Duty, MORE, rollupsOf, type Services } from '@restat/work';
import { type CensusDisk, censusDisk, vacuumMatches } from './disk.ts';
import { maxBytes } from './pace.ts';
import { oldestMatches, pruneCensus } from './prune.ts';

/** Parts of CENSUS_MAX_GB. Deleting begins early, so that reading can go on meanwhile. */
const PRUNE_FROM = 0.9;
const PRUNE_TO = 0.85;
const VACUUM_FROM = 0.03;

/** A long transaction, such as a backup, makes a vacuum useless. Vacuums take this part of the time at most. */
const VACUUM_TIME_SHARE = 0.1;

export function roomForMatches(
  { liveBytes, deadBytes, matchBytes }: CensusDisk,
  capBytes: number,
): number {
  return Math.floor((capBytes - liveBytes - deadBytes) / matchBytes);
}

/** Holds the census to CENSUS_MAX_GB, dead space included. It does so while the census is off, too. */
export function diskCapDuty(services: Services): Duty {
  const { store, config, features } = services;
  const capBytes = maxBytes(config);
  let pruning = false;
  let vacuumAt = 0;
  return {
    everyMs: 2000,
    async step() {
      const { liveBytes, deadBytes, matchBytes } = await censusDisk(store.analytics);
      if (liveBytes > capBytes * (pruning ? PRUNE_TO : PRUNE_FROM)) {
        const excess = Math.ceil((liveBytes - capBytes * PRUNE_TO) / matchBytes);
        const oldest = await oldestMatches(store.analytics, excess);
        const [reason] = features.flatMap(({ holdsBack }) => holdsBack?.(services, oldest) ?? []);
        if (reason) return { state: 'paused', reason };
        if (oldest.length > 0) {
          await pruneCensus(store.analytics, rollupsOf(features), oldest);
          pruning = true;
          return { ...MORE, reason: "Deleting the census's oldest matches." };
        }
      }
      const startedAt = Date.now();
      if (pruning || (deadBytes > capBytes * VACUUM_FROM && startedAt >= vacuumAt)) {
        pruning = false;
        await vacuumMatches(store.analytics).finally(
          () => (vacuumAt = startedAt + (Date.now() - startedAt) / VACUUM_TIME_SHARE),
        );
        return MORE;
      }
      // Measuring is not free, so it rests for as long as the key would need to fill the room.
      const fillMs = (1000 * (capBytes * PRUNE_FROM - liveBytes)) / matchBytes / config.ER_API_RPS;
      return { state: 'idle', pauseMs: Math.min(MINUTE_MS, Math.max(2000, fillMs)) };
    },
  };
}
