export interface Loop {
  /** When a turn last ended without an error. */
  readonly lastTurnAt: number;
  /** Waits for the turn in progress. */
  stop(): Promise<void>;
}

/** Runs `turn` now, and then `pauseMs` after each turn ends, so that turns never overlap. */
export function every(
  pauseMs: number,
  turn: () => Promise<unknown>,
  onError: (error: unknown) => void,
): Loop {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  const loop = {
    lastTurnAt: Date.now(),
    async stop(): Promise<void> {
      stopped = true;
      clearTimeout(timer);
      await current;
    },
  };
  async function run(): Promise<void> {
    try {
      await turn();
      loop.lastTurnAt = Date.now();
    } catch (error) {
      onError(error);
    }
    if (!stopped) timer = setTimeout(() => (current = run()), pauseMs);
  }
  let current = run();
  return loop;
}
