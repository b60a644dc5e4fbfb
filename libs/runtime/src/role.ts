import { hostname } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { collectDefaultMetrics, Registry } from 'prom-client';
import { type Config, loadConfig } from './config.ts';
import { FATAL_EXIT_CODE, FatalError } from './fatal-error.ts';
import { listen } from './listen.ts';
import { createLog, type Log } from './log.ts';
import { createOpsServer, type HealthChecks } from './ops-server.ts';

const STOP_DEADLINE_MS = 9500;

/**
 * `heapGrowth` is how far, in percent, garbage may outgrow the live heap before a full collection; on
 * a large machine V8 would allow 300. Buffers count too, so the roles that pass pages through a small
 * heap need more room. `opsOffset` is added to OPS_PORT when the roles share a process.
 */
const ROLES = {
  api: { heapGrowth: 30, opsOffset: 0 },
  worker: { heapGrowth: 85, opsOffset: 1 },
  scheduler: { heapGrowth: 120, opsOffset: 3 },
};

/** How to stop each role of this process, in the order in which they started. */
const stops: (() => Promise<void>)[] = [];
let sharesProcess = false;

/** Call it before several roles start in one process. The last one's heap growth holds for all. */
export function shareProcess(): void {
  sharesProcess = true;
}

export interface Role {
  role: string;
  /** Tells this process from the role's others. */
  name: string;
  /** Whether the other roles run in this process too, as they do under `restat up`. */
  sharesProcess: boolean;
  config: Config;
  log: Log;
  metrics: Registry;
  health: HealthChecks;
  /** Steps run one after another on SIGTERM, the last one added first. */
  onStop: (step: () => unknown) => void;
  /** Ends the process, for a fault found outside any call that could throw it. */
  fail: (error: unknown) => never;
}

/**
 * The life of every server process. What `start` returns goes into the "ready" log line.
 * An unexpected error exits, and the supervisor starts the role again.
 */
export async function runRole(
  role: keyof typeof ROLES,
  required: Parameters<typeof loadConfig>[1],
  start: (role: Role) => Promise<object | void>,
): Promise<void> {
  const { heapGrowth, opsOffset } = ROLES[role];
  setFlagsFromString(`--heap-growing-percent=${heapGrowth}`);
  let log: Log | undefined;
  function fail(error: unknown): never {
    if (error instanceof FatalError) {
      console.error(error.message);
      process.exit(FATAL_EXIT_CODE);
    }
    log?.fatal({ err: error }, 'unexpected error');
    process.exit(1);
  }

  const steps: (() => unknown)[] = [];
  let stopping = false;
  async function stop(): Promise<void> {
    stopping = true;
    const deadline = setTimeout(() => fail(new Error('Could not stop in time')), STOP_DEADLINE_MS);
    for (const step of steps.toReversed()) await step();
    clearTimeout(deadline);
    log?.info('stopped');
  }
  if (stops.push(stop) === 1) watchProcess(fail);

  try {
    const config = loadConfig(process.env, required);
    log = createLog(role, config);
    const metrics = new Registry();
    metrics.setDefaultLabels({ role });
    let started = false;
    const health: HealthChecks = { started: () => started && !stopping };
    let opsPort: number | undefined;
    if (config.OPS_PORT !== undefined) {
      collectDefaultMetrics({ register: metrics, eventLoopMonitoringPrecision: 200 });
      opsPort = await listen(
        createOpsServer(metrics, health),
        config.OPS_HOST,
        config.OPS_PORT && config.OPS_PORT + (sharesProcess ? opsOffset : 0),
        'OPS_PORT',
      );
    }
    const name = `${hostname()}:${process.pid}${sharesProcess ? `:${role}` : ''}`;
    const onStop = (step: () => unknown): void => void steps.push(step);
    const details = await start({
      role,
      name,
      sharesProcess,
      config,
      log,
      metrics,
      health,
      onStop,
      fail,
    });
    started = true;
    log.info({ ...details, opsPort, source: config.source }, 'ready');
  } catch (error) {
    fail(error);
  }
}

function watchProcess(fail: Role['fail']): void {
  process.on('uncaughtException', fail);
  let stopping: Promise<void> | undefined;
  async function stopAll(): Promise<void> {
    for (let stop; (stop = stops.pop());) await stop();
    process.exit(0);
  }
  for (const signal of ['SIGTERM', 'SIGINT'])
    process.on(signal, () => void (stopping ??= stopAll().catch(fail)));
}

/** For a command or a test, which uses the roles' code but has no log and no metrics. */
export function silentRole(config: Config): Pick<Role, 'config' | 'log' | 'metrics'> {
  const log = createLog('command', config).child({}, { level: 'silent' });
  return { config, log, metrics: new Registry() };
}
