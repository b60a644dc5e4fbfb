import { PROBLEMS } from '@restat/contracts';
import { listProcesses } from '@restat/runtime';
import type { Services } from './services.ts';

/** What holds up the queue, as far as Redis knows, in sentences for the operator. */
export async function queueAlarms({ queue, budget, store, verdict }: Services): Promise<string[]> {
  const [{ paused, lanes }, { pausedForMs }, processes, { outage }] = await Promise.all([
    queue.stats(),
    budget.stats(),
    listProcesses(store.redis),
    verdict.read(),
  ]);
  const background = lanes.find(({ lane }) => lane === 'background');
  const behindMinutes = Math.round((background?.oldestAgeMs ?? 0) / 60_000);
  return [
    outage !== null && `${PROBLEMS[outage].title}.`,
    paused && 'The queue is paused.',
    !processes.some(({ role }) => role === 'worker') && 'No worker is running.',
    pausedForMs > 0 && "Calls are paused, because the game's API is throttling us.",
    behindMinutes >= 10 &&
      `Periodic renewals have waited ${behindMinutes} min. If nothing else holds them up, the key is too slow for this many players.`,
  ].filter((alarm) => alarm !== false);
}
