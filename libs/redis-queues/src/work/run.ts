import { setTimeout as sleep } from 'node:timers/promises';
import { wholeDelayMs } from '../delay/delay-ms.ts';
import type { OnError } from '../loop.ts';
import type { ClaimedJob, Ending, JobStore, Prepaid } from './job-store.ts';
import type { Job, JobResult } from './job.ts';

/** A promotion or a slot that was given back is noticed within this time. */
const MAX_SPEND_WAIT_MS = 500;
const MAX_TEXT_LENGTH = 1000;

/** What the jobs of one claim have in common. */
export interface Claim<Lane extends string> {
  store: JobStore<Lane>;
  token: string;
  /** `performance.now()` up to which the prepaid slot may be used; undefined without a budget. */
  freshUntil: number | undefined;
  unserved(): number[];
  onError: OnError;
}

export function shortText(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}

export function endingOf(result: JobResult<unknown>): Ending {
  switch (result.type) {
    case 'done':
    case 'fail':
      return [result.type, JSON.stringify(result.outcome ?? null)];
    case 'again':
      return ['again'];
    case 'wait':
      return ['wait', shortText(result.note)];
    case 'retry':
      return ['retry', shortText(result.note), wholeDelayMs(result.delayMs)];
    case 'giveUp':
      return ['giveUp', JSON.stringify(result.outcome ?? null), shortText(result.reason)];
    default:
      throw new TypeError(`A handler returned ${JSON.stringify(result)}`);
  }
}

/** One run of a job, under one lease. */
export class Run<Lane extends string> implements Job<Lane> {
  readonly id: string;
  readonly lane: Lane;
  readonly attempt: number;
  readonly trace: string | undefined;
  readonly token: string;
  prepaid: Prepaid = 'unspent';
  aborted = false;
  readonly #claim: Claim<Lane>;
  #controller: AbortController | undefined;
  #lastSpend: Promise<void> | undefined;

  constructor(claim: Claim<Lane>, { id, lane, attempt, trace }: ClaimedJob<Lane>) {
    this.#claim = claim;
    this.token = claim.token;
    this.id = id;
    this.lane = lane;
    this.attempt = attempt;
    this.trace = trace;
  }

  /** Made on demand: a signal costs more than the rest of a run. */
  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  throwIfAborted(): void {
    this.#controller?.signal.throwIfAborted();
  }

  abort(reason: string): void {
    this.aborted = true;
    (this.#controller ??= new AbortController()).abort(new Error(reason));
  }

  readonly spend = async (): Promise<void> => {
    this.throwIfAborted();
    const { freshUntil } = this.#claim;
    if (freshUntil === undefined) return;
    const stale = this.prepaid === 'unspent' && performance.now() > freshUntil;
    if (this.prepaid === 'unspent') {
      this.prepaid = stale ? 'replaced' : 'spent';
      if (!stale) return;
    }
    // Redis keeps one request for a slot per job, so a job's parallel calls ask one by one.
    const previous = this.#lastSpend ?? Promise.resolve();
    await (this.#lastSpend = previous.then(() => this.#awaitSlot(stale)));
  };

  async #awaitSlot(stale: boolean): Promise<void> {
    const { store, token, unserved, onError } = this.#claim;
    for (;;) {
      const answer = await store
        .spend({ id: this.id, token, unserved: unserved(), stale })
        .catch((error: unknown) => {
          onError(error);
          return { waitMs: MAX_SPEND_WAIT_MS };
        });
      if (answer === 'lost') this.abort('The lease was lost');
      this.throwIfAborted();
      if (typeof answer === 'string') return;
      const waitMs = Math.min(Math.ceil(answer.waitMs), MAX_SPEND_WAIT_MS);
      await sleep(waitMs, undefined, { signal: this.signal });
    }
  }
}
