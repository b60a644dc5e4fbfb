import type { Redis } from 'ioredis';
import { openSideConnection } from '../side-connection.ts';
import type { OnError } from '../turn-loop.ts';

/** Redis checks timeouts ten times a second, so this rings within one. */
const BLOCK_SECONDS = 0.9;
/** For the same reason, this lasts up to a tenth of a second longer. */
const LINGER_SECONDS = 0.05;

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

  get isFree(): boolean {
    return !this.#blocked && this.#connection.status === 'ready';
  }

  /** Rings once: when one of the lists has an id, or at the timeout. */
  listen(keys: string[]): void {
    void this.#block(this.#connection.brpop(keys, BLOCK_SECONDS), this.#onRing);
  }

  /**
   * Has Redis hold back what `send` sends until one of the lists has an id, but only for a moment,
   * since Redis would run it for a worker that froze meanwhile too.
   */
  linger<Reply>(
    keys: string[],
    send: (connection: Redis) => Promise<Reply>,
    onReply: (reply: Reply) => void,
  ): Promise<void> {
    const { stream } = this.#connection;
    stream.cork();
    this.#connection.brpop(keys, LINGER_SECONDS).catch(this.#onError);
    const reply = send(this.#connection);
    stream.uncork();
    return this.#block(reply, onReply);
  }

  close(): void {
    this.#closed = true;
    this.#connection.disconnect();
  }

  #block<Reply>(reply: Promise<Reply>, onReply: (reply: Reply) => void): Promise<void> {
    this.#blocked = true;
    return reply.then(
      (value) => {
        this.#blocked = false;
        onReply(value);
      },
      (error: unknown) => {
        this.#blocked = false;
        this.#onError(error);
      },
    );
  }
}
