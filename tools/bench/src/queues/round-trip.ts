import { EventEmitter, once } from 'node:events';
import BeeQueue from 'bee-queue';
import { inFlight } from '../product/in-flight.ts';
import { elapsedMs } from '../product/usage.ts';
import { defineRole } from '../role.ts';
import { connect, onError, onStage } from '../stage.ts';
import { interleave, type Sample, type Suite } from '../suite.ts';
import { AMPLE_PER_SECOND, openQueue } from './restat-queue.ts';

const TRIPS = 5000;
const AT_ONCE = 128;

/** One process works for both queues. Only one of them is busy at a time. */
const startWorker = defineRole('trip-worker', async (url: string) => {
  openQueue(await connect(url), AMPLE_PER_SECOND).queue.work({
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
  const { queue } = openQueue(await connect(url), AMPLE_PER_SECOND);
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
  run: ({ rounds }) =>
    onStage(async ({ url, own }) => {
      await own(startWorker(url));
      const requester = await own(startRequester(url));
      const figures = await interleave(['Restat', 'bee-queue'], rounds, (subject) =>
        requester.call('measure', subject),
      );
      return { figures, targets: [] };
    }),
};
