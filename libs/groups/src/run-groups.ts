import { setTimeout as sleep } from 'node:timers/promises';
import type { Renewals } from '@restat/renewals';
import { errorReporter, every, type Log, type Loop } from '@restat/runtime';
import { Pacer } from './members/pacer.ts';
import { Poster } from './posts/poster.ts';

const PAUSE_MS = 1000;

/** How long a stop waits for Discord's replies: less than the time that a process has to stop. */
const STOP_MS = 7000;

/** The leader's work for groups. Two loops, so that a slow Discord holds up no renewal. */
export function runGroups(renewals: Renewals, log: Log): Loop[] {
  const pacer = new Pacer(renewals);
  const poster = new Poster(renewals, pacer, log);
  const pauseMs = Math.min(PAUSE_MS, renewals.config.GROUP_RENEW_SECONDS * 500);
  const posting = every(pauseMs, () => poster.step(), errorReporter(log, 'posting to Discord'));
  async function stop(): Promise<void> {
    await posting.stop();
    await Promise.race([poster.sent(), sleep(STOP_MS, undefined, { ref: false })]);
  }
  return [
    every(pauseMs, () => pacer.step(), errorReporter(log, 'renewing groups')),
    {
      get lastStepAt() {
        return posting.lastStepAt;
      },
      stop,
    },
  ];
}
