import { migrateDatabase } from '@restat/backup';
import { connectDatabase, createStore, type Store } from '@restat/db';
import { FEATURES } from '@restat/features';
import { connectRedis, loadConfig, redisReady, silentRole } from '@restat/runtime';
import { type Simulator, type SimulatorOptions, startSimulator } from '@restat/simulator';
import {
  createDatabase,
  repositoryPath,
  runCommand,
  startRedis,
  type TestServer,
} from '@restat/testing';
import { createServices, type Services } from '@restat/work';
import { type Env, type RoleName, RoleProcess } from './role-process.ts';
import { ADMIN_TOKEN, SiteClient } from './site-client.ts';
import { until } from './until.ts';

export const HOOK_SECRET = 'hook-secret-for-tests';

/** Quick and quiet: no cooldown, no limits, and no call to the game that a test did not cause. */
export const TEST_SETTINGS: Env = {
  PORT: '0',
  ER_API_RPS: '1000',
  RENEW_COOLDOWN_SECONDS: '0',
  CLIENT_RENEWS_PER_MINUTE: '0',
  FLUSH_INTERVAL_SECONDS: '0.2',
  PERIODIC_RENEWAL: 'off',
  CENSUS: 'off',
  ADMIN_TOKEN,
  HOOK_SECRET,
};

/** Undoes the test settings: a personal key, with the schedule, the cooldown and the limits on. */
export const DEFAULT_SETTINGS: Env = {
  ER_API_RPS: undefined,
  RENEW_COOLDOWN_SECONDS: undefined,
  CLIENT_RENEWS_PER_MINUTE: undefined,
  FLUSH_INTERVAL_SECONDS: undefined,
  PERIODIC_RENEWAL: undefined,
};

export interface StackOptions {
  /** Over the test settings; `undefined` brings a product default back. */
  env?: Env;
  simulator?: SimulatorOptions;
  /** One of each by default. */
  roles?: RoleName[];
  /** Stores of the caller's own, such as ones to break. The stack does not stop them. */
  redis?: TestServer;
  databaseUrl?: string;
}

export interface Stack {
  /** The first API's address, and a client of it. */
  url: string;
  site: SiteClient;
  sim: Simulator;
  env: Env;
  redisServer: TestServer;
  /** The test's own connections, for looking behind the API. */
  store: Store;
  services: Services;
  /** The processes of a role that are still running. */
  running(role: RoleName): RoleProcess[];
  /** Every process that was started. */
  processes: RoleProcess[];
  start(role: RoleName, env?: Env): Promise<RoleProcess>;
  /** Runs the `restat` command on this stack's stores. */
  restat(args: string[], env?: Env): Promise<{ code: number | null; output: string }>;
  /** Until no job waits, runs or is to be retried. */
  idle(): Promise<void>;
  /** Until idle, with everything in Postgres. */
  flushed(): Promise<void>;
  stop(): Promise<void>;
}

/** Real Redis, Postgres and role processes around a simulator that the test can script. */
export async function startStack(options: StackOptions = {}): Promise<Stack> {
  const [redisServer, database, sim] = await Promise.all([
    options.redis ?? startRedis(),
    options.databaseUrl ? { url: options.databaseUrl, drop: (): void => {} } : createDatabase(),
    startSimulator(options.simulator),
  ]);
  const env = {
    ...TEST_SETTINGS,
    REDIS_URL: redisServer.url,
    DATABASE_URL: database.url,
    ER_API_URL: sim.url,
    ...options.env,
  };
  const config = loadConfig(env);
  const onError = (): void => {};
  const store = createStore(
    connectRedis(config, { onError, silenceMs: 10_000 }),
    connectDatabase(database.url, { onError, silenceMs: 0 }),
  );
  await Promise.all([migrateDatabase(store.db, FEATURES), redisReady(store.redis, 10_000)]);
  const services = createServices(silentRole(config), store, FEATURES);

  const processes: RoleProcess[] = [];
  const running = (role: RoleName): RoleProcess[] =>
    processes.filter((one) => one.role === role && one.running);
  function start(role: RoleName, extra?: Env): Promise<RoleProcess> {
    const started = new RoleProcess(role, { ...env, ...extra });
    processes.push(started);
    return started.ready();
  }
  async function idle(): Promise<void> {
    await until('the queue is idle', async () => {
      const { running, retrying, lanes } = await services.queue.stats();
      return running + retrying === 0 && lanes.every(({ depth }) => depth === 0);
    });
  }

  async function stop(): Promise<void> {
    await Promise.all(processes.map((one) => one.kill()));
    store.redis.disconnect();
    await store.db.destroy();
    await Promise.all([sim.close(), options.redis ? null : redisServer.stop(), database.drop()]);
  }

  try {
    await Promise.all((options.roles ?? ['api', 'worker', 'scheduler']).map((role) => start(role)));
  } catch (error) {
    await stop();
    throw error;
  }
  const url = running('api')[0]?.url ?? '';
  return {
    url,
    site: new SiteClient(url),
    sim,
    env,
    redisServer,
    store,
    services,
    running,
    processes,
    start,
    idle,
    async flushed() {
      await idle();
      await until('nothing is pending', async () => (await store.pending.stats()).entries === 0);
    },
    async restat(args, extra) {
      const command = runCommand([process.execPath, repositoryPath('dist/restat.mjs'), ...args], {
        env: { ...env, ...extra },
        cwd: repositoryPath('dist'),
      });
      return { code: await command.exitCode, output: command.output() };
    },
    stop,
  };
}
