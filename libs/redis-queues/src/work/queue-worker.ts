import { randomUUID } from 'node:crypto';
import { MAX_BATCH } from '../tick-batch.ts';
import { TurnLoop } from '../turn-loop.ts';
import { Doorbell } from './doorbell.ts';
import type { EndedRun, Ending, JobStore, TurnReply, TurnRequest } from './job-store.ts';
import type { WorkOptions } from './job.ts';
import { endingOf, Run, shortText, type Claim } from './run.ts';

const MAX_CONCURRENCY = 1000;

/** Claims jobs and runs them. All that it tells Redis goes in one script call per turn. */
export class QueueWorker<Lane extends string = string, Outcome = unknown> {
  readonly #store: JobStore<Lane>;
  readonly #options: WorkOptions<Lane, Outcome>;
  readonly #loop: TurnLoop;
  readonly #doorbell: Doorbell;
  readonly #id = randomUUID().slice(0, 13);
  readonly #running = new Set<Run<Lane>>();
  /** Kept until Redis has confirmed them; their tokens make a repeat harmless. */
  readonly #ended: EndedRun[] = [];
  /** Fires when no renewal has succeeded for a whole lease. */
  readonly #leaseTimer: NodeJS.Timeout;
  #turns = 0;
  #renewedAt = -Infinity;
  #stopped: Promise<void> | undefined;
  #pastDeadline = false;
  #onDrained: (() => void) | undefined;

  constructor(store: JobStore<Lane>, options: WorkOptions<Lane, Outcome>) {
    this.#store = store;
    this.#options = options;
    this.#loop = new TurnLoop(() => this.#turn(), options.onError);
    this.#doorbell = new Doorbell(store.redis, () => this.#loop.wake(), options.onError);
    this.#leaseTimer = setTimeout(() => {
      for (const run of this.#running) run.abort('The lease could not be renewed');
    }, store.leaseMs);
  }

  get lastTurnAt(): number {
    return this.#loop.lastTurnAt;
  }

  /** Claims no more, lets running jobs end for `deadlineMs`, and hands the rest back at no cost. */
  stop(deadlineMs: number): Promise<void> {
    return (this.#stopped ??= this.#drain(deadlineMs));
  }

  async #drain(deadlineMs: number): Promise<void> {
    this.#doorbell.close();
    const deadline = setTimeout(() => {
      this.#pastDeadline = true;
      for (const run of this.#running) {
        run.abort('The worker is stopping');
        this.#end(run, ['handBack']);
      }
    }, deadlineMs);
    this.#loop.wake();
    await new Promise<void>((resolve) => (this.#onDrained = resolve));
    await this.#loop.stop();
    clearTimeout(deadline);
    clearTimeout(this.#leaseTimer);
  }

  readonly #serves = (): boolean[] => {
    const served = this.#options.canClaim?.();
    return this.#store.lanes.map((lane) => served?.includes(lane) ?? true);
  };

  get #room(): number {
    if (this.#stopped) return 0;
    return Math.min(this.#options.concurrency, MAX_CONCURRENCY) - this.#running.size;
  }

  async #turn(): Promise<number> {
    const renewMs = Math.min(1000, this.#store.leaseMs / 5);
    const startedAt = performance.now();
    const renewing = startedAt - this.#renewedAt >= renewMs / 2;
    // An aborted run's lease is left to run out, in case its handler never returns.
    const held = renewing ? [...this.#running].filter((run) => !run.aborted) : undefined;
    const request: TurnRequest = {
      token: `${this.#id}:${this.#turns++}`,
      claim: Math.min(this.#room, MAX_BATCH),
      serves: this.#serves(),
      ended: this.#ended.slice(0, MAX_BATCH),
      renew: held,
    };

    let reply: TurnReply;
    try {
      reply = await this.#store.turn(request);
    } catch (error) {
      if (this.#running.size === 0 && this.#pastDeadline) this.#onDrained?.();
      else if (this.#running.size + this.#ended.length === 0) this.#onDrained?.();
      throw error;
    }

    this.#ended.splice(0, request.ended.length);
    if (held) {
      this.#renewedAt = startedAt;
      this.#leaseTimer.refresh();
      for (const position of reply.lost ?? []) held[position - 1]?.abort('The lease was lost');
    }
    this.#startRuns(reply, request.token, startedAt);

    if (this.#ended.length > 0) return 0;
    if (this.#running.size === 0) this.#onDrained?.();
    const untilRenewalMs = this.#renewedAt + renewMs - performance.now();
    if (this.#room <= 0) return untilRenewalMs;
    if (reply.waitMs !== undefined) return Math.min(reply.waitMs, untilRenewalMs);

    setImmediate(() => this.#awaitWork(request.serves));
    return untilRenewalMs;
  }

  #awaitWork(serves: boolean[]): void {
    // The turn that reports these runs is about to look for work anyway.
    if (this.#ended.length > 0) return;
    this.#doorbell.listen(this.#store.laneKeys.filter((_, index) => serves[index]));
  }

  #startRuns({ claimed, freshMs }: TurnReply, token: string, claimedAt: number): void {
    if (!claimed) return;
    const claim: Claim<Lane> = {
      store: this.#store,
      token,
      freshUntil: freshMs === undefined ? undefined : claimedAt + freshMs,
      serves: this.#serves,
      onError: this.#options.onError,
    };
    for (let index = 0; index < claimed.length; index += 4) {
      const lane = claimed[index + 1] as Lane;
      const trace = (claimed[index + 3] as string) || undefined;
      const run = new Run(
        claim,
        claimed[index] as string,
        lane,
        claimed[index + 2] as number,
        trace,
      );
      this.#running.add(run);
      if (this.#stopped) this.#end(run, ['handBack']);
      else void this.#execute(run);
    }
  }

  async #execute(run: Run<Lane>): Promise<void> {
    try {
      const result = await this.#options.handler(run);
      // A failure after an abort is most likely the abort's doing, and must cost no attempt.
      const cutShort = run.aborted && (result.type === 'retry' || result.type === 'giveUp');
      this.#end(run, cutShort ? ['handBack'] : endingOf(result));
    } catch (error) {
      if (run.aborted) return this.#end(run, ['handBack']);
      this.#end(run, ['died', shortText(String(error))]);
      this.#options.onError(error);
    }
  }

  #end(run: Run<Lane>, ending: Ending): void {
    if (!this.#running.delete(run)) return;
    this.#ended.push({ id: run.id, token: run.token, prepaid: run.prepaid, ending });
    this.#loop.wake();
  }
}
