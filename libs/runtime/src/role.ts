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
 * How far garbage may outgrow the live heap before a full collection; on a large machine V8 would
 * allow 300. Buffers count too, so the roles that pass pages through a small heap need more room.
 */
const HEAP_GROWTH_PERCENT = { api: 30, worker: 85, scheduler: 120 };

export interface Role {
  role: string;
  /** Tells this process from the role's others. */
  name: string;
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
  role: keyof typeof HEAP_GROWTH_PERCENT,
  required: Parameters<typeof loadConfig>[1],
  start: (role: Role) => Promise<object | void>,
): Promise<void> {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT[role]}`);
  let log: Log | undefined;
  function fail(error: unknown): never {
    if (error instanceof FatalError) {
      console.error(error.message);
      process.exit(FATAL_EXIT_CODE);
    }
    log?.fatal({ err: error }, 'unexpected error');
    process.exit(1);
  }
  process.on('uncaughtException', fail);

  const steps: (() => unknown)[] = [];
  let stopping = false;
  async function stop(): Promise<void> {
    if (stopping) return;
    stopping = true;
    setTimeout(() => fail(new Error('Could not stop in time')), STOP_DEADLINE_MS);
    for (const step of steps.toReversed()) await step();
    log?.info('stopped');
    process.exit(0);
  }
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void stop().catch(fail));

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
        config.OPS_PORT,
        'OPS_PORT',
      );
    }
    const name = `${hostname()}:${process.pid}`;
    const onStop = (step: () => unknown): void => void steps.push(step);
    const details = await start({ role, name, config, log, metrics, health, onStop, fail });
    started = true;
    log.info({ ...details, opsPort, source: config.source }, 'ready');
  } catch (error) {
    fail(error);
  }
}

/** For a command or a test, which uses the roles' code but has no log and no metrics. */
export function silentRole(config: Config): Pick<Role, 'config' | 'log' | 'metrics'> {
  const log = createLog('command', config).child({}, { level: 'silent' });
  return { config, log, metrics: new Registry() };
}
