import type { Redis } from 'ioredis';
import { openSideConnection } from '../side-connection.ts';
import type { OnError } from '../turn-loop.ts';

/** Redis checks timeouts ten times a second, so this rings within one. */
const BLOCK_SECONDS = 0.9;

/**
 * Wakes an idle worker with BRPOP on its lanes' lists. The popped id is ignored: a job leaves the
 * `waiting` set only under a lease, so one that a dying worker popped is still there.
 */
export class Doorbell {
  readonly #connection: Redis;
  readonly #onRing: () => void;
  readonly #onError: OnError;
  #blocked = false;
  #closed = false;

  constructor(redis: Redis, onRing: () => void, onError: OnError) {
    this.#onRing = onRing;
    this.#onError = (error) => {
      if (!this.#closed) onError(error);
    };
    this.#connection = openSideConnection(redis, this.#onError).on('ready', onRing);
  }

  /** Rings once: when one of the lists has an id, or at the timeout. */
  listen(keys: string[]): void {
    if (this.#blocked || keys.length === 0 || this.#connection.status !== 'ready') return;
    this.#blocked = true;
    this.#connection.brpop(keys, BLOCK_SECONDS).then(
      () => {
        this.#blocked = false;
        this.#onRing();
      },
      (error: unknown) => {
        this.#blocked = false;
        this.#onError(error);
      },
    );
  }

  close(): void {
    this.#closed = true;
    this.#connection.disconnect();
  }
}
