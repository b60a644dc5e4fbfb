import { CACHE_PREFIX, pingDatabase } from '@restat/db';
import { describeError, lowDiskWarning, readDisk } from '@restat/runtime';
import { dutyAlarms, queueAlarms, readDuties } from '@restat/work';
import type { Api } from '../api.ts';

/** What needs the operator now, for the console and for Diagnose. A store's fault is an alarm too. */
export async function siteAlarms(api: Api): Promise<string[]> {
  const alarms = await Promise.all([
    readDisk(api.config).then(
      (disk) => (disk?.low ? lowDiskWarning(disk) : []),
      (error) => `The disk cannot be watched (${describeError(error)}).`,
    ),
    redisAlarms(api).catch((error) =>
      api.store.redis.status === 'ready'
        ? `Redis is refusing work, so renewals fail (${describeError(error)}).`
        : 'Redis is down: renewals are refused, and profiles may be behind.',
    ),
    pingDatabase(api.store.db).then(
      () => [],
      (error) => `Postgres is down: new games wait in Redis (${describeError(error)}).`,
    ),
  ]);
  return alarms.flat();
}

async function redisAlarms({ store, services, backlog }: Api): Promise<string[]> {
  // A Redis that is out of disk or memory still answers reads.
  await store.redis.set(`${CACHE_PREFIX}write-check`, 1, 'EX', 1);
  const alarms = [...(await queueAlarms(services)), ...dutyAlarms(await readDuties(services))];
  if (!backlog.servedLanes.includes('background'))
    alarms.push('Background work is held back until Postgres takes the pending games.');
  return alarms;
}
