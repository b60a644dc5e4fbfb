import { defineRole } from '../role.ts';
import { onStage } from '../stage.ts';
import { atLeast, atMost, interleave, percentile, ratioTo } from '../suite.ts';
import type { Figure, Sample, Suite } from '../suite.ts';
import { IN_FLIGHT, SUBJECTS, type SubjectName } from './round-trip-subjects.ts';

const ROUND_MS = 2000;

interface Input {
  subject: SubjectName;
  url: string;
}

const startWorker = defineRole('trip-worker', async ({ subject, url }: Input) => {
  await SUBJECTS[subject].work(url);
  return {};
});

const startRequester = defineRole('trip-requester', async ({ subject, url }: Input) => {
  const request = await SUBJECTS[subject].requester(url);
  let sent = 0;
  return {
    async load(inFlight: number) {
      const start = performance.now();
      const tripsMs: number[] = [];
      const keepOneInFlight = async (): Promise<void> => {
        for (let sentAt = start; sentAt < start + ROUND_MS;) {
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

function measure(inFlight: number, rounds: number): Promise<Figure[]> {
  return onStage(async ({ url, redis, own, cpuMs }) => {
    await redis.config('SET', 'maxmemory-policy', 'noeviction'); // As BullMQ asks.
    const start = async (subject: SubjectName): Promise<() => Promise<Sample>> => {
      const worker = await own(startWorker({ subject, url }));
      const requester = await own(startRequester({ subject, url }));
      await requester.call('load', inFlight);
      return async () => {
        const cpuBeforeMs = await cpuMs(worker, requester);
        const { trips, seconds, p50, p99 } = await requester.call('load', inFlight);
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
    return interleave(Object.keys(warmed) as SubjectName[], rounds, (subject) => warmed[subject]());
  });
}

export const queueThroughput: Suite = {
  name: 'queue-throughput',
  description: `request, work, reply between two processes, ${IN_FLIGHT} in flight`,
  async run({ rounds }) {
    const figures = await measure(IN_FLIGHT, rounds);
    const targets = [
      atLeast(2, 'times the trips/s of bee-queue', ratioTo(figures, 'bee-queue', 'trips/s')),
      atLeast(8, 'times the trips/s of BullMQ', ratioTo(figures, 'BullMQ', 'trips/s')),
    ];
    return { figures, targets };
  },
};

export const queueLatency: Suite = {
  name: 'queue-latency',
  description: 'request, work, reply between two processes, one in flight',
  async run({ rounds }) {
    const figures = await measure(1, rounds);
    const ratio = ratioTo(figures, 'BullMQ', 'p50 ms');
    return { figures, targets: [atMost(0.5, 'times the p50 of BullMQ', ratio)] };
  },
};
