import { EventEmitter, once } from 'node:events';
import { RateBudget, WorkQueue } from '@restat/redis-queues';
import { startRedis } from '@restat/testing';
import BeeQueue from 'bee-queue';
import { Redis } from 'ioredis';
import { inFlight } from '../product/in-flight.ts';
import { elapsedMs } from '../product/usage.ts';
import { defineRole } from '../role.ts';
import { interleave, type Sample, type Suite } from '../suite.ts';

const TRIPS = 5000;
const AT_ONCE = 128;
/** A budget that is checked and counted, but never reached. */
const AMPLE_PER_SECOND = 1_000_000;

/** No fault is expected in a benchmark, so one ends it. */
function onError(error: unknown): never {
  console.error(error);
  process.exit(1);
}

/** A work queue set up as the apps' is, on a client that fails fast as theirs do. */
async function openQueue(url: string): Promise<WorkQueue<string, number>> {
  const redis = new Redis(url, {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    socketTimeout: 3000,
  });
  await once(redis, 'ready');
  return new WorkQueue(redis, {
    prefix: 'restat:queue:work',
    lanes: ['click', 'burst', 'live', 'import', 'background'],
    budget: new RateBudget(redis, { prefix: 'restat:queue:budget', perSecond: AMPLE_PER_SECOND }),
    abandoned: -1,
    placesPerClient: 2,
    lowerLanesEvery: 10,
    firstLaneEndsBackoff: true,
  });
}

/** One process works for both queues. Only one of them is busy at a time. */
const startWorker = defineRole('trip-worker', async (url: string) => {
  const queue = await openQueue(url);
  queue.work({
    concurrency: AT_ONCE,
    onError,
    async handler(job) {
      await job.spend();
      return { type: 'done', outcome: 1 };
    },
  });
  const settings = { redis: { url }, getEvents: false, storeJobs: false, removeOnSuccess: true };
  (await new BeeQueue('trips', settings).ready()).process(AT_ONCE, async () => 1);
  return {};
});

const startRequester = defineRole('trip-requester', async (url: string) => {
  const queue = await openQueue(url);
  await queue.listen({ onError });
  const bee = await new BeeQueue('trips', {
    redis: { url },
    isWorker: false,
    storeJobs: false,
  }).ready();
  // A job's own events can come before its `save` has returned, and are then lost.
  const finished = new EventEmitter().setMaxListeners(0);
  bee.on('job succeeded', (id) => finished.emit(id));
  let sent = 0;
  const trips = {
    async Restat(): Promise<void> {
      const id = `job-${sent++}`;
      const answer = await queue.request(id, { lane: 'click', client: id, timeoutMs: 30_000 });
      if (answer.type !== 'done') throw new Error(`A request ended as ${answer.type}`);
    },
    async 'bee-queue'(): Promise<void> {
      const id = `job-${sent++}`;
      await Promise.all([once(finished, id), bee.createJob({}).setId(id).save()]);
    },
  };
  return {
    async measure(subject: keyof typeof trips): Promise<Sample> {
      const ms = await elapsedMs(() => inFlight(AT_ONCE, TRIPS, trips[subject]));
      return { 'trips/s': (1000 * TRIPS) / ms };
    },
  };
});

export const queueThroughput: Suite = {
  name: 'queue-throughput',
  description: `request, work, reply between two processes, ${AT_ONCE} at a time`,
  async run({ rounds }) {
    const server = await startRedis();
    const worker = await startWorker(server.url);
    const requester = await startRequester(server.url);
    try {
      const figures = await interleave(['Restat', 'bee-queue'], rounds, (subject) =>
        requester.call('measure', subject),
      );
      return { figures, targets: [] };
    } finally {
      await Promise.all([worker.stop(), requester.stop()]);
      await server.stop();
    }
  },
};
