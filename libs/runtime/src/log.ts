import pino, { type Logger } from 'pino';
import type { Config } from './config.ts';
import { describeError } from './describe-error.ts';

export type Log = Logger;

export function createLog(role: string, config: Config): Log {
  return pino({
    level: config.LOG_LEVEL,
    base: { role, pid: process.pid },
    formatters: { level: (level) => ({ level }) },
    // Drivers hang commands, passwords and query values on their errors, so only these are kept.
    serializers: {
      err: (error: unknown) => ({
        message: describeError(error),
        stack: (error as Error | null)?.stack,
      }),
    },
  });
}

const REPEAT_AFTER_MS = 10_000;

/** For loops that carry on through an outage: logs the same fault once in ten seconds. */
export function errorReporter(log: Log, doing: string): (error: unknown) => void {
  let last = { message: '', at: 0 };
  return (error) => {
    const message = describeError(error);
    if (message === last.message && Date.now() - last.at < REPEAT_AFTER_MS) return;
    last = { message, at: Date.now() };
    log.warn({ err: error }, `${doing} failed`);
  };
}
