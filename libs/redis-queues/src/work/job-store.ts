import type { Redis } from 'ioredis';
import { Channel } from '../channel.ts';
import { DelayQueue } from '../delay/delay-queue.ts';
import type { Script } from '../script.ts';
import { batchPerTick } from '../tick-batch.ts';
import type { DeadLetter, Job, PushOptions, QueueStats, WorkQueueOptions } from './job.ts';
import { scripts } from './scripts.ts';
import { settingsOf, type Settings } from './settings.ts';

/** When the jobs ended, in µs, then each one's id and its outcome as JSON. */
export type Announcement = [endedUs: string, ...idsAndOutcomes: string[]];

export type Ending =
  | [ending: 'again' | 'handBack']
  | [ending: 'done' | 'fail', outcome: string]
  | [ending: 'wait', note: string]
  | [ending: 'retry', note: string, delayMs: number]
  | [ending: 'died', reason: string, delayMs: number]
  | [ending: 'giveUp', outcome: string, reason: string];

/** What became of the budget slot that came with a lease. */
export type Prepaid = 'unspent' | 'spent' | 'replaced';

export type EndedRun = [id: string, token: string, prepaid: Prepaid, ...Ending];

export interface PollRequest {
  token: string;
  /** The most jobs to claim. */
  room: number;
  /** The lanes that the worker does not serve now, numbered from 1. */
  unserved: number[];
  ended: EndedRun[];
  renew: [id: string, token: string][] | undefined;
}

export type ClaimedJob<Lane extends string> = Pick<Job<Lane>, 'id' | 'lane' | 'attempt' | 'trace'>;

type ClaimedRow<Lane> = [id: string, lane: Lane, attempt: number, trace: string];

export interface PollReply<Lane extends string> {
  jobs: ClaimedJob<Lane>[];
  /** Positions in `renew`, from 1. */
  lost?: number[];
  /** Absent if nothing waits in the lanes served. */
  waitMs?: number;
  /** How long a prepaid slot stays usable; absent without a budget. */
  freshMs?: number;
}

export interface SpendRequest {
  id: string;
  token: string;
  unserved: number[];
  stale: boolean;
}

export interface Inspection<Lane> {
  job?: { state: 'queued' | 'retrying' | 'running'; lane: Lane; position: number; note?: string };
  ended?: { outcome: string; endedUs: string; ageMs: number };
}

/** The typed wrappers of the work queue's scripts. Lua's JSON refuses an id with a lone surrogate. */
export class JobStore<Lane extends string> {
  readonly redis: Redis;
  readonly lanes: readonly Lane[];
  readonly laneKeys: readonly string[];
  readonly settings: Settings;
  readonly outcomes: Channel<Announcement>;
  readonly retries: DelayQueue;
  readonly #prefix: string;
  readonly #keys: string[];
  readonly #settingsJson: string;

  constructor(redis: Redis, options: WorkQueueOptions<Lane, unknown>) {
    const { prefix, lanes, budget } = options;
    this.redis = redis;
    this.lanes = lanes;
    this.laneKeys = lanes.map((lane) => `${prefix}:lane:${lane}`);
    this.settings = settingsOf(options);
    this.outcomes = new Channel(redis, `${prefix}:outcomes`);
    this.retries = new DelayQueue(redis, { prefix: `${prefix}:retry` });
    this.#prefix = prefix;
    this.#keys = budget ? [prefix, budget.key] : [prefix];
    this.#settingsJson = JSON.stringify({
      ...this.settings,
      lanes,
      abandoned: JSON.stringify(options.abandoned ?? null),
      outcomeChannel: this.outcomes.name,
      retryChannel: this.retries.wakeChannel.name,
      perSecond: budget?.perSecond,
    });
  }

  /** Resolves to Redis's time of the push in µs, or to null if the limit refused it. */
  push(id: string, options: PushOptions<Lane>): Promise<number | null> {
    const { client = '', trace = '', limit, rerun = false } = options;
    const lane = this.lanes.indexOf(options.lane) + 1;
    if (lane === 0) return Promise.reject(new RangeError(`There is no lane "${options.lane}"`));
    const limitOrNone = Number.isFinite(limit) && limit;
    return this.#push([id, lane, client.toWellFormed(), trace.toWellFormed(), limitOrNone, rerun]);
  }

  readonly #push = batchPerTick(async (rows: unknown[][]) => {
    const [nowUs, ...refused] = (await this.#run(scripts.push, rows)) as [number, ...number[]];
    return rows.map((_, index) => (refused.includes(index + 1) ? null : nowUs));
  });

  readonly inspect = batchPerTick((ids: string[]) =>
    this.#runForJson<Inspection<Lane>[]>(scripts.inspect, ids),
  );

  readonly requeue = batchPerTick<string, void>(async (ids) => {
    await this.#run(scripts.requeue, ids);
    return [];
  });

  async poll(request: PollRequest): Promise<PollReply<Lane>> {
    type Reply = Omit<PollReply<Lane>, 'jobs'> & { claimed?: ClaimedRow<Lane>[] };
    const { claimed = [], ...reply } = await this.#runForJson<Reply>(scripts.poll, request);
    const jobs = claimed.map(([id, lane, attempt, trace]) => {
      return { id, lane, attempt, trace: trace || undefined };
    });
    return { ...reply, jobs };
  }

  async spend(request: SpendRequest): Promise<'granted' | 'lost' | { waitMs: number }> {
    const waitUs = (await this.#run(scripts.spend, request)) as number;
    if (waitUs > 0) return { waitMs: waitUs / 1000 };
    return waitUs === 0 ? 'granted' : 'lost';
  }

  stats(): Promise<QueueStats<Lane>> {
    return this.#runForJson(scripts.stats, null);
  }

  async waiting(count: number): Promise<string[]> {
    if (count < 1) return [];
    // Lanes are numbered from 1, so every job's score is above 0.
    return this.redis.zrangebyscore(`${this.#prefix}:waiting`, '(0', '+inf', 'LIMIT', 0, count);
  }

  async setPaused(paused: boolean): Promise<void> {
    await this.#run(scripts.pause, paused);
  }

  async deadLetters(): Promise<DeadLetter<Lane>[]> {
    const letters = await this.redis.hvals(`${this.#prefix}:dead`);
    return letters.map((text) => JSON.parse(text) as DeadLetter<Lane>).sort((a, b) => b.at - a.at);
  }

  async knownIds(): Promise<string[]> {
    const hashes = ['jobs', 'outcomes', 'older-outcomes', 'dead'];
    // In the order in which an id moves through them, so that none slips by.
    const ids = await Promise.all(
      hashes.map((name) => this.redis.hkeys(`${this.#prefix}:${name}`)),
    );
    return [...new Set(ids.flat())];
  }

  /** Oldest first. */
  deadIds(): Promise<string[]> {
    return this.redis.zrange(`${this.#prefix}:dead-order`, 0, '-1');
  }

  readonly revive = batchPerTick((ids: string[]) => this.#runForFlags(scripts.revive, ids));

  readonly dismiss = batchPerTick((ids: string[]) => this.#runForFlags(scripts.dismiss, ids));

  async forget(id: string): Promise<void> {
    await this.#run(scripts.forget, id);
  }

  #run(script: Script, request: unknown): Promise<unknown> {
    return script.run(this.redis, this.#keys, [this.#settingsJson, JSON.stringify(request)]);
  }

  async #runForFlags(script: Script, ids: string[]): Promise<boolean[]> {
    return ((await this.#run(script, ids)) as number[]).map(Boolean);
  }

  async #runForJson<Reply>(script: Script, request: unknown): Promise<Reply> {
    return JSON.parse((await this.#run(script, request)) as string) as Reply;
  }
}
