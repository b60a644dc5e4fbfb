import type { Backoff } from '../backoff.ts';
import type { RateBudget } from '../budget/rate-budget.ts';
import type { OnError } from '../loop.ts';

export interface WorkQueueOptions<Lane extends string, Outcome> {
  /** Starts the name of each of the queue's keys. */
  prefix: string;
  /** In priority order, and the same in every process. */
  lanes: readonly Lane[];
  budget?: RateBudget | undefined;
  /** How long a dead worker's jobs wait before others take them. 5000 by default. */
  leaseMs?: number;
  /** How often a job may kill its worker, or throw, before it is set aside. 3 by default. */
  maxDeaths?: number;
  /** The pause after a handler throws. From 1 s, doubling up to 1 min, by default. */
  errorBackoff?: Backoff;
  /** The outcome of a job that is set aside. */
  abandoned: Outcome;
  /** Ten minutes by default. An outcome can go sooner once 25,000 others have followed it. */
  outcomeTtlMs?: number;
  /**
   * How many jobs one `client` may have waiting or running in the first lane. Its further pushes
   * go to the second lane. No limit by default.
   */
  placesPerClient?: number;
  /** Gives every nth turn to the lower lanes, in rotation. By default they wait for higher ones. */
  lowerLanesEvery?: number;
  /** Leaves the last lane out of that rotation, so that it only gets turns that nobody wants. */
  lastLaneIsSpare?: boolean;
  /**
   * Lets any push to the first lane end its job's backoff, and reset its attempts. By default
   * only a push to a higher lane than the job's does.
   */
  firstLaneEndsBackoff?: boolean;
}

export interface PushOptions<Lane extends string = string> {
  lane: Lane;
  /** Who asks, for `placesPerClient`. */
  client?: string | undefined;
  /** Handed to the handler, for logs. */
  trace?: string | undefined;
  /**
   * Refuses a new id when this many jobs wait in its lane and those above it. With
   * `placesPerClient`, a push to the first lane counts the second too.
   */
  limit?: number | undefined;
  /** If the id is running now, runs it again afterwards. */
  rerun?: boolean | undefined;
}

export interface RequestOptions<Lane extends string = string> extends PushOptions<Lane> {
  timeoutMs: number;
  /** Ends the wait as a timeout; the job goes on. */
  signal?: AbortSignal | undefined;
}

export type RequestResult<Outcome> =
  { type: 'done'; outcome: Outcome } | { type: 'timeout' } | { type: 'full' };

export interface ListenOptions<Outcome> {
  /** Hears of every job that ends, whoever pushed it. */
  onOutcome?: ((id: string, outcome: Outcome) => void) | undefined;
  onResubscribe?: (() => void) | undefined;
  onError: OnError;
}

export type JobStatus<Lane extends string, Outcome> =
  | { state: 'queued'; lane: Lane; position: number; note?: string }
  | { state: 'retrying'; lane: Lane; note?: string }
  | { state: 'running'; lane: Lane }
  | { state: 'done'; outcome: Outcome; ageMs: number };

export interface Job<Lane extends string = string> {
  readonly id: string;
  /** The lane that it was claimed from. */
  readonly lane: Lane;
  /** From 1. */
  readonly attempt: number;
  readonly trace?: string | undefined;
  /** Aborted when the lease is lost or a stop's deadline passes. */
  readonly signal: AbortSignal;
  /** The same as `signal.throwIfAborted()`. */
  throwIfAborted(): void;
  /** Await this right before every outside call. It rejects only once `signal` is aborted. */
  spend(): Promise<void>;
}

export type JobResult<Outcome> =
  | { type: 'done'; outcome: Outcome }
  /** Ends like `done`, but is no success: an earlier dead letter of the id stays. */
  | { type: 'fail'; outcome: Outcome }
  /** More to do: back to its lane's tail, with fresh attempts. */
  | { type: 'again' }
  /** Throttled: back to its old position, without using an attempt. */
  | { type: 'wait'; note: string }
  | { type: 'retry'; delayMs: number; note: string }
  /** Publishes the outcome and leaves a dead letter. */
  | { type: 'giveUp'; outcome: Outcome; reason: string };

export interface WorkOptions<Lane extends string, Outcome> {
  /** If it throws, the job is retried after `errorBackoff`, up to `maxDeaths` runs in all. */
  handler(job: Job<Lane>): Promise<JobResult<Outcome>>;
  /** At most 1000. */
  concurrency: number;
  onError: OnError;
  /** The lanes to serve now; asked before each claim, and at least once a second. */
  canClaim?: (() => readonly Lane[]) | undefined;
}

export interface QueueStats<Lane extends string = string> {
  paused: boolean;
  running: number;
  retrying: number;
  deadLetters: number;
  lanes: { lane: Lane; depth: number; oldestAgeMs: number }[];
}

export interface DeadLetter<Lane extends string = string> {
  id: string;
  lane: Lane;
  reason: string;
  /** Milliseconds since 1970. */
  at: number;
}
