import { listProcesses } from '@restat/runtime';
import { splitJobId } from './job-id.ts';
import type { Services } from './services.ts';
import type { Outage } from './verdict.ts';

/** What is the same for everyone in the queue. */
export interface Outlook {
  /** Why no job gets anywhere, if none does. */
  standstill?: 'no_worker' | 'paused' | Outage;
  /** The game asked for a pause, and it is not over yet. */
  throttled: boolean;
  waitMs(position: number): number;
}

const SAMPLED_JOBS = 100;

/** The budget leaves gaps between calls, and lower lanes get a share. */
const OVERHEAD = 1.15;

/** Every waiting page asks twice a second, so they share a reading. */
const KEPT_MS = 200;

export function queueOutlook(services: Services): Promise<Outlook> {
  return services.store.cache.get(['queue outlook'], { keptMs: KEPT_MS }, () => read(services));
}

async function read({ store, queue, budget, verdict }: Services): Promise<Outlook> {
  const [processes, { paused }, { outage }, pace, waiting] = await Promise.all([
    listProcesses(store.redis),
    queue.stats(),
    verdict.read(),
    budget.stats(),
    queue.waiting(SAMPLED_JOBS),
  ]);
  const working = processes.some(({ role }) => role === 'worker');
  return {
    standstill: !working ? 'no_worker' : paused ? 'paused' : (outage ?? undefined),
    throttled: pace.pausedForMs > 0,
    waitMs(position) {
      // A new name takes two calls, anything else one.
      const ahead = waiting.slice(0, position);
      const lookups = ahead.filter((id) => splitJobId(id).kind === 'lookup').length;
      const calls = position * (1 + lookups / Math.max(1, ahead.length));
      return pace.pausedForMs + (1000 * calls * OVERHEAD) / pace.perSecond;
    },
  };
}
