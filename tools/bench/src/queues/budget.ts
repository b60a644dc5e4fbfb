import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { defineRole } from '../role.ts';
import { connect, onError, onStage } from '../stage.ts';
import {
  atLeast,
  atMost,
  figuresOf,
  medianOf,
  type Sample,
  type Suite,
  type Target,
} from '../suite.ts';
import { openQueue } from './restat-queue.ts';

const WORKERS = 4;
const UPSTREAM_MS = 150;
const WARM_UP_MS = 2000;

interface Scenario {
  configured: number;
  limit: number;
  burst: number;
  /** Of each round. */
  seconds: number;
  minUsedPercent?: number;
}

const SCENARIOS: Record<string, Scenario> = {
  '1/s, burst 1': { configured: 1, limit: 1, burst: 1, seconds: 10, minUsedPercent: 85 },
  '50/s, burst 5': { configured: 50, limit: 50, burst: 5, seconds: 4, minUsedPercent: 95 },
  '50/s set, 10/s real': { configured: 50, limit: 10, burst: 5, seconds: 10 },
};

const startWorker = defineRole(
  'budget-worker',
  async (input: { url: string; upstream: string; perSecond: number }) => {
    const { queue, budget } = openQueue(await connect(input.url), input.perSecond);
    queue.work({
      concurrency: 16,
      onError,
      async handler(job) {
        // Every third job makes three calls.
        for (let calls = Number(job.id) % 3 === 0 ? 3 : 1; calls > 0; calls--) {
          await job.spend();
          const { statusCode, body } = await request(input.upstream);
          await body.dump();
          if (statusCode === 429) {
            await budget.throttled();
            return { type: 'wait', note: 'throttled' };
          }
        }
        return { type: 'done', outcome: 1 };
      },
    });
    return {};
  },
);

/** A token bucket behind HTTP, which records each call. */
async function startUpstream({ limit, burst }: Scenario): Promise<{
  url: string;
  calls: { atMs: number; allowed: boolean }[];
  stop(): Promise<void>;
}> {
  const calls: { atMs: number; allowed: boolean }[] = [];
  let tokens = burst;
  const server = createServer((_request, response) => {
    const atMs = performance.now();
    tokens = Math.min(burst, tokens + ((atMs - (calls.at(-1)?.atMs ?? atMs)) / 1000) * limit);
    const allowed = tokens >= 1;
    if (allowed) tokens--;
    calls.push({ atMs, allowed });
    setTimeout(() => response.writeHead(allowed ? 200 : 429).end(), UPSTREAM_MS);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, calls, stop: async () => void server.close() };
}

/** One sample over the time of all rounds: at these rates a round alone has too few calls. */
function measure(scenario: Scenario, rounds: number): Promise<Sample> {
  return onStage(async ({ url, redis, own, cpuMs }) => {
    const upstream = await own(startUpstream(scenario));
    const input = { url, upstream: upstream.url, perSecond: scenario.configured };
    const workers = await Promise.all(
      Array.from({ length: WORKERS }, () => own(startWorker(input))),
    );
    await sleep(WARM_UP_MS);

    const { queue } = openQueue(redis, scenario.configured);
    const seconds = scenario.seconds * rounds;
    const ids = Array.from({ length: seconds * scenario.limit }, (_, index) => String(index));
    const cpuBeforeMs = await cpuMs(...workers);
    await Promise.all(ids.map((id) => queue.push(id, { lane: +id % 2 ? 'live' : 'background' })));
    await sleep(seconds * 1000);

    const calls = upstream.calls.slice();
    const allowed = calls.filter((call) => call.allowed);
    const spanMs = (calls.at(-1)?.atMs ?? NaN) - (calls[0]?.atMs ?? NaN);
    return {
      calls: calls.length,
      'used %': ((allowed.length - 1) / ((spanMs / 1000) * scenario.limit)) * 100,
      'throttled %': (1 - allowed.length / calls.length) * 100,
      'CPU % of a core': ((await cpuMs(...workers)) - cpuBeforeMs) / seconds / 10,
    };
  });
}

export const budget: Suite = {
  name: 'budget',
  description: `${WORKERS} workers against a token bucket that answers in ${UPSTREAM_MS} ms`,
  async run({ rounds }) {
    // The scenarios mostly wait, so they run side by side, each with a Redis of its own.
    const measured = Object.entries(SCENARIOS).map(async ([name, scenario]) =>
      figuresOf(name, [await measure(scenario, rounds)]),
    );
    const figures = (await Promise.all(measured)).flat();
    const targets: Target[] = [];
    for (const [name, scenario] of Object.entries(SCENARIOS)) {
      if (scenario.minUsedPercent === undefined) continue;
      targets.push(
        atLeast(scenario.minUsedPercent, `% used at ${name}`, medianOf(figures, name, 'used %')),
        atMost(1, `% throttled at ${name}`, medianOf(figures, name, 'throttled %')),
      );
    }
    return { figures, targets };
  },
};
