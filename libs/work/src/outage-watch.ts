import { every, type Loop } from '@restat/runtime';
import { isClick, type Lane, type Services } from './services.ts';
import { PROBE_ID } from './verdict.ts';

const CHECK_EVERY_MS = 250;

/** Follows the verdict for a worker, and queues the probes that confirm an outage and find its end. */
export class OutageWatch {
  #outage = false;
  readonly #loop: Loop;

  constructor({ verdict, queue }: Services, onError: (error: unknown) => void) {
    const check = async (): Promise<void> => {
      const { outage, doubtful } = await verdict.read();
      this.#outage = outage !== null;
      if (doubtful && !(await verdict.probedLately()))
        await queue.push(PROBE_ID, { lane: 'click' });
    };
    this.#loop = every(CHECK_EVERY_MS, check, onError);
  }

  /** In an outage clicks are still claimed, to be told of it. All other work keeps its place. */
  serves(lane: Lane): boolean {
    return !this.#outage || isClick(lane);
  }

  stop(): Promise<void> {
    return this.#loop.stop();
  }
}
