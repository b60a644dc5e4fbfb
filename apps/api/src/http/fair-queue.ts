export interface FairQueueLimits {
  /** Requests in progress, in all and for one client. */
  atOnce: number;
  atOncePerClient: number;
  maxWaitMs: number;
}

export interface QueuedRequest {
  client: string;
  start: () => void;
  /** It waited too long, or found no room. `ownFault` says that its client's other requests were in the way. */
  refuse: (ownFault: boolean) => void;
}

/** A request this old is waiting on a slow link or a silent store, and no longer holds others up. */
export const MAX_HOLD_MS = 500;
/** One connection can send requests without end, and each that waits takes memory. */
export const MAX_WAITING_PER_CLIENT = 500;
const SWEEP_MS = 50;

/** Runs a few requests at a time. The rest wait briefly, and their clients are served in rotation. */
export class FairQueue {
  /** Each request with the time that it started, oldest first. */
  readonly #running = new Map<QueuedRequest, number>();
  readonly #runningByClient = new Map<string, number>();
  /** By client, in the order of the rotation: each request with the time that it came. */
  readonly #waiting = new Map<string, Map<QueuedRequest, number>>();

  constructor(private readonly limits: FairQueueLimits) {
    setInterval(() => this.#sweep(), SWEEP_MS).unref();
  }

  /** Calls `start` or `refuse`, once, unless the request is removed first. */
  add(request: QueuedRequest): void {
    const { client } = request;
    if (this.#running.size < this.limits.atOnce && !this.#isFull(client))
      return this.#start(request);
    const line = this.#waiting.get(client) ?? new Map<QueuedRequest, number>();
    if (line.size >= MAX_WAITING_PER_CLIENT) return request.refuse(this.#isFull(client));
    this.#waiting.set(client, line.set(request, performance.now()));
  }

  /** For a request that was answered, or whose client went away. */
  remove(request: QueuedRequest): void {
    if (!this.#running.delete(request)) return this.#stopWaiting(request);
    this.#count(request.client, -1);
    this.#startNext();
  }

  #startNext(): void {
    for (const [client, line] of this.#waiting) {
      const [request] = line.keys();
      if (!request || this.#isFull(client)) continue;
      line.delete(request);
      // Its client goes to the back of the rotation.
      this.#waiting.delete(client);
      if (line.size > 0) this.#waiting.set(client, line);
      return this.#start(request);
    }
  }

  #start(request: QueuedRequest): void {
    this.#running.set(request, performance.now());
    this.#count(request.client, 1);
    request.start();
  }

  #stopWaiting(request: QueuedRequest): void {
    const line = this.#waiting.get(request.client);
    if (line?.delete(request) && line.size === 0) this.#waiting.delete(request.client);
  }

  #sweep(): void {
    const now = performance.now();
    for (const [request, startedAt] of this.#running) {
      if (now - startedAt < MAX_HOLD_MS) break;
      this.remove(request);
    }
    for (const [client, line] of this.#waiting) {
      for (const [request, cameAt] of line) {
        if (now - cameAt < this.limits.maxWaitMs) break;
        this.#stopWaiting(request);
        request.refuse(this.#isFull(client));
      }
    }
  }

  #isFull(client: string): boolean {
    return (this.#runningByClient.get(client) ?? 0) >= this.limits.atOncePerClient;
  }

  #count(client: string, change: number): void {
    const running = (this.#runningByClient.get(client) ?? 0) + change;
    if (running > 0) this.#runningByClient.set(client, running);
    else this.#runningByClient.delete(client);
  }
}
