import { setTimeout as sleep } from 'node:timers/promises';
import { censusStatus } from '@restat/census';
import type { Census } from '@restat/contracts';
import { LiveSessions } from '@restat/live';
import { pendingStats } from '@restat/renewals';
import { type Disk, readDisk } from '@restat/runtime';
import { backlogLimitBytes, readDuties, type Services } from '@restat/work';
import { Gauge } from 'prom-client';

type Reading = number | Record<string, number>;

/** A silent Postgres must not cost a scrape the figures that tell of it. */
const CENSUS_WAIT_MS = 2000;

/** The state that all roles share, read at each scrape. Only the leader reports it. */
export function exposeQueueMetrics(services: Services, leading: () => boolean): void {
  const { queue, budget, schedule, store, config, metrics } = services;
  const live = new LiveSessions(store, config);

  /** A reading is one number, or one for each lane. */
  function gauge(
    name: string,
    help: string,
    read: () => Promise<Reading>,
    reports = leading,
  ): void {
    new Gauge({
      name: `restat_${name}`,
      help,
      labelNames: ['lane'],
      registers: [metrics],
      async collect(): Promise<void> {
        const reading = reports() ? await read().catch(() => ({})) : {};
        this.reset();
        if (typeof reading === 'number') this.set(reading);
        else for (const [lane, value] of Object.entries<number>(reading)) this.set({ lane }, value);
      },
    });
  }
  const byLane = async (
    of: (lane: { depth: number; oldestAgeMs: number }) => number,
  ): Promise<Reading> =>
    Object.fromEntries((await queue.stats()).lanes.map((lane) => [lane.lane, of(lane)]));

  new Gauge({
    name: 'restat_duty_state',
    help: "1 for each duty's state.",
    labelNames: ['duty', 'state'],
    registers: [metrics],
    async collect(): Promise<void> {
      const duties = leading() ? await readDuties(services) : [];
      this.reset();
      for (const { name, state } of duties) this.set({ duty: name, state }, 1);
    },
  });
  gauge('leader', '1 on the leading scheduler.', () => Promise.resolve(1));
  gauge('lane_depth', 'Jobs waiting.', () => byLane(({ depth }) => depth));
  gauge('lane_age_seconds', 'The age of the oldest waiting job.', () =>
    byLane(({ oldestAgeMs }) => oldestAgeMs / 1000),
  );
  gauge('dead_letters', 'Jobs that were given up.', async () => (await queue.stats()).deadLetters);
  gauge(
    'pending_games',
    'Games waiting for the flush.',
    async () => (await pendingStats(store)).games,
  );
  gauge(
    'backlog_ratio',
    'Pending bytes as a part of MAX_BACKLOG_MB.',
    async () => (await pendingStats(store)).bytes / backlogLimitBytes(services),
  );
  gauge(
    'flush_lag_seconds',
    'The age of the oldest pending page.',
    async () => (await pendingStats(store)).flushLagMs / 1000,
  );
  gauge(
    'budget_per_second',
    'The pace of calls to the game.',
    async () => (await budget.stats()).perSecond,
  );
  gauge(
    'budget_spent',
    'Calls to the game since Redis was empty.',
    async () => (await budget.stats()).spent,
  );
  gauge('scheduled_jobs', 'Jobs in the schedule.', async () => (await schedule.stats()).size);
  gauge('live_sessions', 'Live sessions.', async () => (await live.list()).length);

  let counting: Promise<Census | null> | null = null;
  const census = (
    name: string,
    help: string,
    figure: Exclude<keyof Census, 'state' | 'reason' | 'prunedBefore'>,
  ): void =>
    gauge(`census_${name}`, help, async () => {
      counting ??= censusStatus(services).finally(() => (counting = null));
      const status = await Promise.race([counting, sleep(CENSUS_WAIT_MS, null, { ref: false })]);
      return status?.[figure] ?? {};
    });
  census('coverage_ratio', 'The part of the ids of CENSUS_DAYS that is read.', 'coverage');
  census('last_day_coverage_ratio', 'The same for the last 24 hours.', 'lastDayCoverage');
  census('ids_left', 'Ids that the census still means to read.', 'idsLeft');
  census('lag_seconds', 'The age of the newest games that it has read.', 'lagSeconds');
  census('disk_bytes', 'An estimate of what its matches take.', 'diskBytes');
  census('max_disk_bytes', 'CENSUS_MAX_GB.', 'maxDiskBytes');

  // Every scheduler reports these, since on a full disk none can hold the lease.
  const disk = (name: string, help: string, of: (disk: Disk) => number): void =>
    gauge(
      name,
      help,
      () => readDisk(config).then((disk) => (disk ? of(disk) : {})),
      () => true,
    );
  disk('disk_free_bytes', 'Free space on the disk of DATA_DIR.', ({ freeBytes }) => freeBytes);
  disk('disk_low', '1 when that disk is nearly full.', ({ low }) => Number(low));
}
