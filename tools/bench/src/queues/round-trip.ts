import { defineRole } from '../role.ts';
import { onStage } from '../stage.ts';
import {
  atLeast,
  type Figure,
  interleave,
  percentile,
  ratioTo,
  type Sample,
  type Suite,
} from '../suite.ts';
import { type SubjectName, SUBJECTS } from './round-trip-subjects.ts';
import { bestOf, CONCURRENCIES, settingFigures } from './tune.ts';

const WARM_UP_MS = 1000;
const TRIAL_MS = 600;

type Setting = { concurrency: number; 'in flight': number };

const BUSY_SETTINGS = [128, 256, 1000].flatMap((inFlight) =>
  CONCURRENCIES.filter((concurrency) => concurrency <= inFlight).map((concurrency): Setting => ({
    concurrency,
    'in flight': inFlight,
  })),
);

interface Input {
  subject: SubjectName;
  url: string;
}

const startWorker = defineRole('trip-worker', async ({ subject, url }: Input) => {
  let stop: (() => Promise<void>) | undefined;
  return {
    async restart(concurrency: number) {
      await stop?.();
      stop = await SUBJECTS[subject].work(url, concurrency);
    },
  };
});

const startRequester = defineRole('trip-requester', async ({ subject, url }: Input) => {
  const request = await SUBJECTS[subject].requester(url);
  let sent = 0;
  return {
    async load(inFlight: number, forMs: number) {
      const start = performance.now();
      const tripsMs: number[] = [];
      const keepOneInFlight = async (): Promise<void> => {
        for (let sentAt = start; sentAt < start + forMs;) {
          await request(`job-${sent++}`);
          const now = performance.now();
          tripsMs.push(now - sentAt);
          sentAt = now;
        }
      };
      await Promise.all(Array.from({ length: inFlight }, keepOneInFlight));
      const seconds = (performance.now() - start) / 1000;
      const [p50, p99] = [percentile(tripsMs, 0.5), percentile(tripsMs, 0.99)];
      return { trips: tripsMs.length, seconds, p50, p99 };
    },
  };
});

/** Measures each subject at the best of `settings`. */
function measure(settings: Setting[], roundMs: number, rounds: number): Promise<Figure[]> {
  return onStage(async ({ url, redis, own, cpuMs }) => {
    await redis.config('SET', 'maxmemory-policy', 'noeviction'); // As BullMQ asks.
    const chosen: Record<string, Setting> = {};
    const start = async (subject: SubjectName): Promise<() => Promise<Sample>> => {
      const worker = await own(startWorker({ subject, url }));
      const requester = await own(startRequester({ subject, url }));
      const rateOf = async (setting: Setting, forMs = TRIAL_MS): Promise<number> => {
        await worker.call('restart', setting.concurrency);
        const { trips, seconds } = await requester.call('load', setting['in flight'], forMs);
        return trips / seconds;
      };
      await rateOf(settings[0]!, WARM_UP_MS);
      const best = (chosen[subject] = await bestOf(settings, rateOf));
      await worker.call('restart', best.concurrency);
      return async () => {
        const cpuBeforeMs = await cpuMs(worker, requester);
        const { trips, seconds, p50, p99 } = await requester.call(
          'load',
          best['in flight'],
          roundMs,
        );
        const cpuUs = ((await cpuMs(worker, requester)) - cpuBeforeMs) * 1000;
        return {
          'trips/s': trips / seconds,
          'p50 ms': p50,
          'p99 ms': p99,
          'CPU µs': cpuUs / trips,
        };
      };
    };
    const warmed = {
      Restat: await start('Restat'),
      'bee-queue': await start('bee-queue'),
      BullMQ: await start('BullMQ'),
    };
    const subjects = Object.keys(warmed) as SubjectName[];
    const figures = await interleave(subjects, rounds, (subject) => warmed[subject]());
    return [...figures, ...settingFigures(chosen)];
  });
}

export const queueThroughput: Suite = {
  name: 'queue-throughput',
  description: 'request, work, reply between two processes, each queue at its best setting',
  async run({ rounds }) {
    const figures = await measure(BUSY_SETTINGS, 1500, rounds);
    const ratio = ratioTo(figures, 'bee-queue', 'trips/s');
    return { figures, targets: [atLeast(2, 'times the trips/s of bee-queue', ratio)] };
  },
};

export const queueLatency: Suite = {
  name: 'queue-latency',
  description: 'request, work, reply between two processes, one in flight',
  async run({ rounds }) {
    return {
      figures: await measure([{ concurrency: 32, 'in flight': 1 }], 500, rounds),
      targets: [],
    };
  },
};
