export type OnError = (error: unknown) => void;

const PAUSE_AFTER_ERROR_MS = 500;

/** Runs `turn` again and again, one at a time: after the pause that it returns, or when woken. */
export class TurnLoop {
  /** `Date.now()` of the last turn that succeeded, or of the start. */
  lastTurnAt = Date.now();
  readonly #turn: () => Promise<number>;
  readonly #onError: OnError;
  #timer: NodeJS.Timeout | undefined;
  #current: Promise<void> | undefined;
  #woken = false;
  #stopped = false;

  constructor(turn: () => Promise<number>, onError: OnError) {
    this.#turn = turn;
    this.#onError = onError;
    this.wake();
  }

  /** Whether a turn is in progress or has been asked for. */
  get isDue(): boolean {
    return this.#woken || this.#current !== undefined;
  }

  /** Asks for a turn that starts after this call. Calls within one tick share it. */
  wake(): void {
    if (this.#woken) return;
    this.#woken = true;
    if (!this.#current) setImmediate(this.#start);
  }

  /** Resolves when the turn in progress has ended. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#current;
  }

  readonly #start = (): void => {
    if (this.#stopped || this.#current) return;
    clearTimeout(this.#timer);
    this.#woken = false;
    this.#current = this.#turn().then(
      (pauseMs) => {
        this.lastTurnAt = Date.now();
        this.#rest(pauseMs);
      },
      (error: unknown) => {
        this.#rest(PAUSE_AFTER_ERROR_MS);
        this.#onError(error);
      },
    );
  };

  #rest(pauseMs: number): void {
    this.#current = undefined;
    if (this.#stopped) return;
    if (this.#woken || pauseMs <= 0) setImmediate(this.#start);
    else this.#timer = setTimeout(this.#start, Math.ceil(pauseMs));
  }
}
