import { setTimeout as sleep } from 'node:timers/promises';
import { defineRole, type RoleProcess } from '../role.ts';
import { onStage, type Stage } from '../stage.ts';
import { atLeast, atMost, interleave, percentile, ratioTo } from '../suite.ts';
import type { Figure, Sample, Suite } from '../suite.ts';
import { SUBJECTS, type SubjectName } from './delay-subjects.ts';

const BACKLOG = 50_000;
const PER_SECOND = 200;
const TRICKLE = 1000;

interface Input {
  subject: SubjectName;
  url: string;
}

/** A clock that all processes of the machine share. */
function sharedNowMs(): number {
  return Number(process.hrtime.bigint() / 1000n) / 1000;
}

type Producer = { fill(): Promise<void>; trickle(): Promise<void> };
type Consumer = {
  begin(tasks: number): Promise<void>;
  finish(): Promise<{ seconds: number; p50: number; p99: number }>;
};

/** A task's key starts with its due time. */
const startProducer = defineRole('delay-producer', async (input: Input): Promise<Producer> => {
  const schedule = await SUBJECTS[input.subject].producer(input.url);
  return {
    async fill() {
      for (let first = 0; first < BACKLOG; first += 1000) {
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
    async begin(tasks) {
      const latenessMs: number[] = [];
      let onLast = (): void => {};
      const last = new Promise<void>((resolve) => (onLast = resolve));
      const start = sharedNowMs();
      const stop = await SUBJECTS[input.subject].consume(input.url, (key) => {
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

type Round = (
  producer: RoleProcess<Producer>,
  consumer: RoleProcess<Consumer>,
  stage: Stage,
) => Promise<Sample>;

function measure(rounds: number, round: Round): Promise<Figure[]> {
  return onStage(async (stage) => {
    await stage.redis.config('SET', 'maxmemory-policy', 'noeviction'); // As BullMQ asks.
    const start = async (subject: SubjectName): Promise<() => Promise<Sample>> => {
      const producer = await stage.own(startProducer({ subject, url: stage.url }));
      const consumer = await stage.own(startConsumer({ subject, url: stage.url }));
      await round(producer, consumer, stage);
      return () => round(producer, consumer, stage);
    };
    const warmed = { Restat: await start('Restat'), BullMQ: await start('BullMQ') };
    return interleave(['Restat', 'BullMQ'], rounds, (subject) => warmed[subject]());
  });
}

export const delayThroughput: Suite = {
  name: 'delay-throughput',
  description: '50,000 due tasks, run and acknowledged',
  async run({ rounds }) {
    const figures = await measure(rounds, async (producer, consumer, { cpuMs }) => {
      await producer.call('fill');
      const cpuBeforeMs = await cpuMs(consumer);
      await consumer.call('begin', BACKLOG);
      const { seconds } = await consumer.call('finish');
      const cpuUs = ((await cpuMs(consumer)) - cpuBeforeMs) * 1000;
      return { 'tasks/s': BACKLOG / seconds, 'CPU µs': cpuUs / BACKLOG };
    });
    const ratio = ratioTo(figures, 'BullMQ', 'tasks/s');
    return { figures, targets: [atLeast(5, 'times the tasks/s of BullMQ', ratio)] };
  },
};

export const delayLateness: Suite = {
  name: 'delay-lateness',
  description: `how late tasks start, at ${PER_SECOND} a second from another process`,
  async run({ rounds }) {
    const figures = await measure(rounds, async (producer, consumer) => {
      await consumer.call('begin', TRICKLE);
      await producer.call('trickle');
      const { p50, p99 } = await consumer.call('finish');
      return { 'p50 ms': p50, 'p99 ms': p99 };
    });
    const ratio = ratioTo(figures, 'BullMQ', 'p99 ms');
    return { figures, targets: [atMost(0.1, 'times the p99 of BullMQ', ratio)] };
  },
};
