import { setTimeout as sleep } from 'node:timers/promises';
import { defineRole, type RoleProcess } from '../role.ts';
import { onStage, type Stage } from '../stage.ts';
import {
  atLeast,
  atMost,
  type Figure,
  interleave,
  percentile,
  ratioTo,
  type Sample,
  type Suite,
} from '../suite.ts';
import { type SubjectName, SUBJECTS } from './delay-subjects.ts';
import { bestOf, CONCURRENCIES, settingFigures } from './tune.ts';

const BACKLOG = 30_000;
const TRIAL_BACKLOG = 10_000;
const AMPLE_CONCURRENCY = 128;
const PER_SECOND = 200;
const TRICKLE = 400;

interface Input {
  subject: SubjectName;
  url: string;
}

/** A clock that all processes of the machine share. */
function sharedNowMs(): number {
  return Number(process.hrtime.bigint() / 1000n) / 1000;
}

type Producer = { fill(tasks: number): Promise<void>; trickle(): Promise<void> };
type Consumer = {
  begin(tasks: number, concurrency: number): Promise<void>;
  finish(): Promise<{ seconds: number; p50: number; p99: number }>;
};

/** A task's key starts with its due time. */
const startProducer = defineRole('delay-producer', async (input: Input): Promise<Producer> => {
  const schedule = await SUBJECTS[input.subject].producer(input.url);
  return {
    async fill(tasks) {
      for (let first = 0; first < tasks; first += 1000) {
        const keys = Array.from({ length: 1000 }, (_, index) => `0 ${first + index}`);
        await schedule(keys, 1);
      }
    },
    async trickle() {
      const start = sharedNowMs();
      for (let index = 0; index < TRICKLE; index++) {
        await sleep(Math.max(0, start + (index * 1000) / PER_SECOND - sharedNowMs()));
        // Delays from 100 to 1000 ms in a scattered order, so the earliest task keeps changing.
        const delayMs = 100 + ((index * 557) % 901);
        schedule([`${sharedNowMs() + delayMs} ${index}`], delayMs);
      }
    },
  };
});

const startConsumer = defineRole('delay-consumer', async (input: Input): Promise<Consumer> => {
  let finish: Consumer['finish'];
  return {
    async begin(tasks, concurrency) {
      const latenessMs: number[] = [];
      let onLast = (): void => {};
      const last = new Promise<void>((resolve) => (onLast = resolve));
      const start = sharedNowMs();
      const stop = await SUBJECTS[input.subject].consume(input.url, concurrency, (key) => {
        if (latenessMs.push(sharedNowMs() - parseFloat(key)) === tasks) onLast();
      });
      finish = async () => {
        await last.then(stop);
        const seconds = (sharedNowMs() - start) / 1000;
        return { seconds, p50: percentile(latenessMs, 0.5), p99: percentile(latenessMs, 0.99) };
      };
    },
    finish: () => finish(),
  };
});

interface Cast {
  subject: SubjectName;
  producer: RoleProcess<Producer>;
  consumer: RoleProcess<Consumer>;
}

/** `prepare` warms one subject up, and returns what takes one sample of it. */
function measure(
  rounds: number,
  prepare: (cast: Cast, stage: Stage) => Promise<() => Promise<Sample>>,
): Promise<Figure[]> {
  return onStage(async (stage) => {
    await stage.redis.config('SET', 'maxmemory-policy', 'noeviction'); // As BullMQ asks.
    const start = async (subject: SubjectName): Promise<() => Promise<Sample>> => {
      const producer = await stage.own(startProducer({ subject, url: stage.url }));
      const consumer = await stage.own(startConsumer({ subject, url: stage.url }));
      return prepare({ subject, producer, consumer }, stage);
    };
    const warmed = { Restat: await start('Restat'), BullMQ: await start('BullMQ') };
    return interleave(['Restat', 'BullMQ'], rounds, (subject) => warmed[subject]());
  });
}

export const delayThroughput: Suite = {
  name: 'delay-throughput',
  description: '30,000 due tasks, run and acknowledged, each queue at its best concurrency',
  async run({ rounds }) {
    const chosen: Record<string, Sample> = {};
    const figures = await measure(rounds, async ({ subject, producer, consumer }, { cpuMs }) => {
      const drain = async (tasks: number, concurrency: number): Promise<Sample> => {
        await producer.call('fill', tasks);
        const cpuBeforeMs = await cpuMs(consumer);
        await consumer.call('begin', tasks, concurrency);
        const { seconds } = await consumer.call('finish');
        const cpuUs = ((await cpuMs(consumer)) - cpuBeforeMs) * 1000;
        return { 'tasks/s': tasks / seconds, 'CPU µs': cpuUs / tasks };
      };
      const rateAt = async (concurrency: number): Promise<number> =>
        (await drain(TRIAL_BACKLOG, concurrency))['tasks/s']!;
      await rateAt(AMPLE_CONCURRENCY);
      const concurrency = await bestOf(CONCURRENCIES, rateAt);
      chosen[subject] = { concurrency };
      return () => drain(BACKLOG, concurrency);
    });
    const ratio = ratioTo(figures, 'BullMQ', 'tasks/s');
    return {
      figures: [...figures, ...settingFigures(chosen)],
      targets: [atLeast(5, 'times the tasks/s of BullMQ', ratio)],
    };
  },
};

export const delayLateness: Suite = {
  name: 'delay-lateness',
  description: `how late tasks start, at ${PER_SECOND} a second from another process`,
  async run({ rounds }) {
    const figures = await measure(rounds, async ({ producer, consumer }) => {
      const sample = async (): Promise<Sample> => {
        await consumer.call('begin', TRICKLE, AMPLE_CONCURRENCY);
        await producer.call('trickle');
        const { p50, p99 } = await consumer.call('finish');
        return { 'p50 ms': p50, 'p99 ms': p99 };
      };
      await sample();
      return sample;
    });
    const ratio = ratioTo(figures, 'BullMQ', 'p99 ms');
    return { figures, targets: [atMost(0.1, 'times the p99 of BullMQ', ratio)] };
  },
};
