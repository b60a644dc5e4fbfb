import { every, type Loop } from '@restat/runtime';
import { type Lane, LANES, type Services } from './services.ts';

const CHECK_EVERY_MS = 1000;

/** What an entry takes besides its raw rows. */
const ENTRY_OVERHEAD_BYTES = 1000;

export function backlogLimitBytes({ config }: Services): number {
  return config.MAX_BACKLOG_MB * 1024 * 1024;
}

/**
 * Keeps pending games from filling Redis while Postgres is away: at half the limit only clicks and
 * live sessions are served, and at the limit new clicks are refused.
 */
export class Backlog {
  #fullness = 0;
  readonly #loop: Loop;

  constructor(services: Services, onError: (error: unknown) => void) {
    const measure = async (): Promise<void> => {
      const { bytes, entries } = await services.store.pending.stats();
      this.#fullness = (bytes + entries * ENTRY_OVERHEAD_BYTES) / backlogLimitBytes(services);
    };
    this.#loop = every(CHECK_EVERY_MS, measure, onError);
  }

  get full(): boolean {
    return this.#fullness >= 1;
  }

  get servedLanes(): readonly Lane[] {
    if (this.full) return ['click', 'burst'];
    return this.#fullness >= 0.5 ? ['click', 'burst', 'live'] : LANES;
  }

  stop(): Promise<void> {
    return this.#loop.stop();
  }
}
