import { PROBLEMS } from '@restat/contracts';
import { queueOutlook } from './queue-outlook.ts';
import type { Services } from './services.ts';

/** Periodic work of the leading scheduler. It must be safe beside a former leader's, who may only be frozen. */
export interface Duty {
  /** The pause between steps. */
  everyMs: number;
  /** How long a step may run, or work may make no progress, before the duty is failing. 45 s by default. */
  patienceMs?: number;
  /** Does a little of the work. If it throws, the duty is failing until a step does not. */
  step(): Promise<Report>;
  stop?(): Promise<void> | void;
}

/** How a step ended. A reason is a sentence for the operator, and `pauseMs` stands in for `everyMs` once. */
export type Report = { reason?: string; pauseMs?: number } & (
  | { state: 'idle' }
  | { state: 'paused'; reason: string }
  | { state: 'working'; progressed: boolean }
);

export const IDLE: Report = { state: 'idle' };

/** The step did some of the work, and the next should follow at once. */
export const MORE: Report = { state: 'working', progressed: true, pauseMs: 0 };

/** There is work, but it is someone else's turn. If that lasts, the duty is failing for this reason. */
export function waiting(reason: string): Report {
  return { state: 'working', progressed: false, reason };
}

/** For a duty whose work is done by workers: why none of it can be done now, if that is so. */
export async function queueStandstill(services: Services): Promise<Report | null> {
  const { standstill } = await queueOutlook(services);
  if (!standstill) return null;
  if (standstill === 'no_worker') return waiting('No worker is running.');
  const reason = standstill === 'paused' ? 'The queue is paused' : PROBLEMS[standstill].title;
  return { state: 'paused', reason: `${reason}.` };
}

/** Does each item though others throw, and then throws the first error, so that the duty tells of it. */
export async function eachDespiteErrors<T>(
  items: Iterable<T>,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  const errors: unknown[] = [];
  for (const item of items) await work(item).catch((error: unknown) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}
