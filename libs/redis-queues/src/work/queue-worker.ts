import { randomBytes } from 'node:crypto';
import { MAX_BATCH } from '../tick-batch.ts';
import { TurnLoop } from '../turn-loop.ts';
import { Doorbell } from './doorbell.ts';
import type { JobStore, TurnReply, TurnRequest } from './job-store.ts';
import type { WorkOptions } from './job.ts';
import type { Claim } from './run.ts';
import { Runs } from './runs.ts';

const MAX_CONCURRENCY = 1000;

/** Claims jobs and runs them. All that it tells Redis goes in one script call per turn. */
export class QueueWorker<Lane extends string = string, Outcome = unknown> {
  readonly #store: JobStore<Lane>;
  readonly #options: WorkOptions<Lane, Outcome>;
  readonly #renewMs: number;
  readonly #loop: TurnLoop;
  readonly #doorbell: Doorbell;
  readonly #runs: Runs<Lane, Outcome>;
  /** Fires when no renewal has succeeded for a whole lease. */
  readonly #leaseTimer: NodeJS.Timeout;
  readonly #id = randomBytes(6).toString('base64url');
  #turns = 0;
  #renewedAt = -Infinity;
  #stopped: Promise<void> | undefined;
  /** A claim of one job that waits in Redis, right behind BRPOP. */
  #lingering: Promise<void> | undefined;
  #pastDeadline = false;
  #onDrained: (() => void) | undefined;

  constructor(store: JobStore<Lane>, options: WorkOptions<Lane, Outcome>) {
    const wake = (): void => this.#loop.wake();
    this.#store = store;
    this.#options = options;
    this.#renewMs = Math.min(1000, store.leaseMs / 5);
    this.#loop = new TurnLoop(() => this.#turn(), options.onError);
    this.#doorbell = new Doorbell(store.redis, wake, options.onError);
    this.#runs = new Runs(options, wake);
    const giveUpLeases = (): void => this.#runs.abortAll('The lease could not be renewed');
    this.#leaseTimer = setTimeout(giveUpLeases, store.leaseMs);
  }

  get lastTurnAt(): number {
    return this.#loop.lastTurnAt;
  }

  /** Claims no more, lets running jobs end for `deadlineMs`, and hands the rest back at no cost. */
  stop(deadlineMs: number): Promise<void> {
    return (this.#stopped ??= this.#drain(deadlineMs));
  }

  async #drain(deadlineMs: number): Promise<void> {
    const deadline = setTimeout(() => {
      this.#pastDeadline = true;
      this.#runs.handBackAll('The worker is stopping');
    }, deadlineMs);
    // Hanging up on a claim could leave its job leased to nobody.
    await this.#lingering;
    this.#doorbell.close();
    this.#loop.wake();
    await new Promise<void>((resolve) => (this.#onDrained = resolve));
    await this.#loop.stop();
    clearTimeout(deadline);
    clearTimeout(this.#leaseTimer);
  }

  readonly #unserved = (): number[] => {
    const served = this.#options.canClaim?.();
    if (!served) return [];
    return this.#store.lanes.flatMap((lane, index) => (served.includes(lane) ? [] : index + 1));
  };

  get #room(): number {
    if (this.#stopped) return 0;
    const taken = this.#runs.running.size + (this.#lingering ? 1 : 0);
    return Math.min(this.#options.concurrency, MAX_CONCURRENCY) - taken;
  }

  async #turn(): Promise<number> {
    const { running, ended } = this.#runs;
    const startedAt = performance.now();
    const renewing = startedAt - this.#renewedAt >= this.#renewMs / 2;
    // An aborted run's lease is left to run out, in case its handler never returns.
    const held = renewing ? [...running].filter((run) => !run.aborted) : undefined;
    const request: TurnRequest = {
      token: this.#newToken(),
      claim: Math.min(this.#room, MAX_BATCH),
      unserved: this.#unserved(),
      ended: ended.slice(0, MAX_BATCH),
      renew: held,
    };

    let reply: TurnReply<Lane>;
    try {
      reply = await this.#store.turn(request);
    } catch (error) {
      if (running.size === 0 && (this.#pastDeadline || ended.length === 0)) this.#onDrained?.();
      throw error;
    }

    ended.splice(0, request.ended.length);
    if (held) {
      this.#renewedAt = startedAt;
      this.#leaseTimer.refresh();
      for (const position of reply.lost ?? []) held[position - 1]?.abort('The lease was lost');
    }
    this.#startRuns(reply, request.token, startedAt);

    if (ended.length > 0) return 0;
    if (running.size === 0) this.#onDrained?.();
    const untilRenewalMs = this.#renewedAt + this.#renewMs - performance.now();
    if (this.#room <= 0) return untilRenewalMs;
    const busy = request.ended.length + reply.jobs.length > 0;
    if (reply.waitMs === undefined) setImmediate(this.#awaitWork, busy);
    return Math.min(reply.waitMs ?? Infinity, untilRenewalMs);
  }

  /** A worker that was `busy` just now expects more, and spares the next job a round trip. */
  readonly #awaitWork = (busy: boolean): void => {
    // A turn that has begun, or that will report these runs, looks for work anyway.
    if (this.#loop.isDue || this.#room <= 0 || !this.#doorbell.isFree) return;
    const unserved = this.#unserved();
    const keys = this.#store.laneKeys.filter((_, index) => !unserved.includes(index + 1));
    if (keys.length === 0) return;
    if (!busy || this.#store.redis.status !== 'ready') return this.#doorbell.listen(keys);

    const request = { token: this.#newToken(), claim: 1, unserved, ended: [], renew: undefined };
    // The slot's age counts from here: the reply may be read long after Redis sent it.
    const sentAt = performance.now();
    const onReply = (reply: TurnReply<Lane>): void => {
      this.#startRuns(reply, request.token, sentAt);
      if (reply.waitMs === undefined) setImmediate(this.#awaitWork, reply.jobs.length > 0);
      else this.#loop.wake();
    };
    this.#lingering = this.#doorbell
      .linger(keys, (redis) => this.#store.turn(request, redis), onReply)
      .then(() => (this.#lingering = undefined));
  };

  #newToken(): string {
    return this.#id + (this.#turns++).toString(36);
  }

  #startRuns({ jobs, freshMs }: TurnReply<Lane>, token: string, claimedAt: number): void {
    if (jobs.length === 0) return;
    const claim: Claim<Lane> = {
      store: this.#store,
      token,
      freshUntil: freshMs === undefined ? undefined : claimedAt + freshMs,
      unserved: this.#unserved,
      onError: this.#options.onError,
    };
    for (const job of jobs) this.#runs.start(claim, job, !this.#stopped);
  }
}
