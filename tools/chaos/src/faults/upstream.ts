import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault as CallFault } from '@restat/simulator';
import { type Fault, recover } from '../scene.ts';

/** Every call to the game fails in one way, for up to two seconds. */
function upstream(name: string, fault: CallFault, times: number): Fault {
  return {
    name,
    times,
    async inject(scene) {
      const { sim } = scene.stack;
      sim.fail({ fault, times: Infinity });
      await sleep(scene.random.between(500, 2000));
      sim.clearFaults();
      await recover(scene);
    },
  };
}

export const UPSTREAM_FAULTS = [
  upstream('upstream-hangs', 'hang', 2),
  upstream('upstream-throttles', 'throttle', 3),
  upstream('upstream-html', 'html', 4),
  upstream('upstream-half-body', 'halfBody', 4),
  upstream('upstream-resets', 'reset', 3),
];
