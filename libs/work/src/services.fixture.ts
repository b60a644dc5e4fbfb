import { connectDatabase, createStore, migrateEmpty } from '@restat/db';
import { LeaderLease, type RunningLoop } from '@restat/redis-queues';
import { announce, connectRedis, loadConfig, redisReady, silentRole } from '@restat/runtime';
import { type Simulator, type SimulatorOptions, startSimulator } from '@restat/simulator';
import { createDatabase, startRedis } from '@restat/testing';
import { afterAll, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { DutyRunner } from './duty-runner.ts';
import type { Feature } from './feature.ts';
import type { Outcome } from './outcome.ts';
import { createServices, type Lane, LEADER_KEY, type Services } from './services.ts';
import { startWorker } from './worker.ts';

/** Quick and quiet: no cooldown, and no call to the game that a test did not cause. */
const TEST_SETTINGS = {
  ER_API_RPS: '1000',
  RENEW_COOLDOWN_SECONDS: '0',
  FLUSH_INTERVAL_SECONDS: '0.2',
  PERIODIC_RENEWAL: 'off',
};

/** The timeout only ends a hang. */
const POLLING = { timeout: 25_000, interval: 10 };

/** `expect.poll`, with patience for a busy machine. */
export function eventually<T>(read: () => T): ReturnType<typeof expect.poll<T>> {
  return expect.poll(read, POLLING);
}

/** Resolves to the first truthy answer. Unlike `eventually`, it also serves hooks and concurrent tests. */
export function until<T>(check: () => T | Promise<T>): ReturnType<typeof vi.waitUntil<T>> {
  return vi.waitUntil(check, POLLING);
}

export interface TestServices extends Services {
  sim: Simulator;
  /** Runs jobs in this process from now on. */
  startWorker(): RunningLoop;
  /** Leads, and runs the duties of these features, or of all, in this process. */
  startDuties(features?: readonly Feature[]): Promise<DutyRunner>;
  /** Queues a job, as a click by default, and resolves to its outcome. */
  request(id: string, lane?: Lane): Promise<Outcome>;
  /** Until no job waits, runs or is to be retried. */
  idle(): Promise<void>;
  /** Until idle, with everything in Postgres. The duty `flush` must be running. */
  flushed(): Promise<void>;
  stop(): Promise<void>;
}

export interface TestOptions {
  /** Over the test settings; `undefined` brings a product default back. */
  env?: NodeJS.ProcessEnv;
  simulator?: SimulatorOptions;
}

/** Real Redis and Postgres and a simulator, for testing a feature's rules without any role's process. `features` are it and those below it. */
export async function startServices(
  features: readonly Feature[],
  { env, simulator }: TestOptions = {},
): Promise<TestServices> {
  const [server, database, sim] = await Promise.all([
    startRedis(),
    createDatabase(),
    startSimulator(simulator),
  ]);
  const urls = { REDIS_URL: server.url, DATABASE_URL: database.url, ER_API_URL: sim.url };
  const config = loadConfig({ ...TEST_SETTINGS, ...urls, ...env });
  const onError = (): void => {};
  const store = createStore(
    connectRedis(config, { onError, silenceMs: 10_000 }),
    connectDatabase(database.url, { onError, silenceMs: 0 }),
  );
  await Promise.all([migrateEmpty(store.db), redisReady(store.redis, 10_000)]);
  const services = createServices(silentRole(config), store, features);

  const started: { stop(): Promise<unknown> }[] = [];
  function track<T extends (typeof started)[number]>(running: T): T {
    started.push(running);
    return running;
  }
  async function idle(): Promise<void> {
    await until(async () => {
      const { running, retrying, lanes } = await services.queue.stats();
      return running + retrying === 0 && lanes.every(({ depth }) => depth === 0);
    });
  }
  let listening: Promise<void> | undefined;
  return {
    ...services,
    sim,
    idle,
    async flushed() {
      await idle();
      await until(async () => (await store.pending.stats()).entries === 0);
    },
    async request(id, lane = 'click') {
      await (listening ??= services.queue.listen({ onError }));
      const result = await services.queue.request(id, { lane, timeoutMs: 60_000 });
      if (result.type !== 'done') throw new Error(`The job ${id} ended in ${result.type}`);
      return result.outcome;
    },
    startWorker() {
      track({ stop: announce(store.redis, { role: 'worker', name: 'test' }) });
      return track(startWorker({ ...services, metrics: silentRole(config).metrics }));
    },
    async startDuties(some = services.features) {
      const lease = new LeaderLease(store.redis, { key: LEADER_KEY, holder: 'test' });
      await new Promise<void>((onElected) =>
        track(lease.run({ onElected, async onDeposed() {}, onError })),
      );
      const own = services.features.map((feature) =>
        some.includes(feature) ? feature : { ...feature, duties: {} },
      );
      return track(new DutyRunner({ ...services, features: own }));
    },
    async stop() {
      await Promise.all(started.map((running) => running.stop()));
      services.queue.close();
      store.redis.disconnect();
      await store.db.destroy();
      await Promise.all([sim.close(), server.stop(), database.drop()]);
    },
  };
}

/** Services for this test alone. A concurrent test must pass its context. */
export function ownServices(
  features: readonly Feature[],
  options?: TestOptions,
  test = { onTestFinished },
): Promise<TestServices> {
  const starting = startServices(features, options);
  test.onTestFinished(async () => (await starting).stop());
  return starting;
}

/** Services for all tests of a file or a `describe`. The object is empty until they begin. */
export function sharedServices(features: readonly Feature[], options?: TestOptions): TestServices {
  const services = {} as TestServices;
  beforeAll(async () => void Object.assign(services, await startServices(features, options)));
  afterAll(() => services.stop());
  return services;
}
