import { QUEUE_PREFIX } from '@restat/db';
import { every, type Loop } from '@restat/runtime';
import { isClick, type Lane, type Services } from './services.ts';
import { PROBE_ID } from './verdict.ts';

const CHECK_EVERY_MS = 250;
const PROBE_EVERY_MS = 4000;

/** Exists for as long as no worker needs to queue another probe. */
const PROBED_KEY = `${QUEUE_PREFIX}verdict:probed`;

/** Follows the verdict for a worker, and queues the probes that confirm an outage and find its end. */
export class OutageWatch {
  #outage = false;
  readonly #loop: Loop;

  constructor({ verdict, store, queue }: Services, onError: (error: unknown) => void) {
    const check = async (): Promise<void> => {
      const { outage, doubtful } = await verdict.read();
      this.#outage = outage !== null;
      if (doubtful && (await store.redis.set(PROBED_KEY, 1, 'PX', PROBE_EVERY_MS, 'NX')))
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
