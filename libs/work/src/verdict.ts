import { QUEUE_PREFIX } from '@restat/db';
import { type ClientOptions, UpstreamError } from '@restat/eternal-return';
import type { Job } from '@restat/redis-queues';
import type { Redis } from 'ioredis';
import { jobId } from './job-id.ts';

export type Outage = 'upstream_down' | 'bad_api_key';

/** Exists while calls have failed since the game last answered: `since`, and perhaps an `outage`. */
const FAILURES_KEY = `${QUEUE_PREFIX}verdict:failures`;

/** Failures that end sooner are a hiccup, which retries hide. */
const HICCUP_MS = 2000;

/** Exists for as long as no other probe is needed. */
const PROBED_KEY = `${QUEUE_PREFIX}verdict:probed`;
const PROBE_EVERY_MS = 4000;

export const PROBE_ID = jobId('probe');

export function outageOf({ fault }: UpstreamError): Outage {
  return fault === 'forbidden' ? 'bad_api_key' : 'upstream_down';
}

/**
 * What all workers know of the game's health. Jobs that fail only raise a doubt, since they may all
 * be asking one broken route. An outage begins when the probe fails too, and any answer ends it.
 */
export class Verdict {
  #answeredAt = 0;

  constructor(private readonly redis: Redis) {}

  /** `failing`: the last call failed. `doubtful`: calls have for a while, so a probe should find out more. */
  async read(): Promise<{ outage: Outage | null; failing: boolean; doubtful: boolean }> {
    const [since, outage] = await this.redis.hmget(FAILURES_KEY, 'since', 'outage');
    return {
      outage: since ? (outage as Outage | null) : null,
      failing: Boolean(since),
      doubtful: Boolean(since) && Date.now() - Number(since) >= HICCUP_MS,
    };
  }

  async probedLately(): Promise<boolean> {
    return (await this.redis.exists(PROBED_KEY)) === 1;
  }

  /** True for one caller in each interval, who must then probe. */
  async claimProbe(): Promise<boolean> {
    return (await this.redis.set(PROBED_KEY, 1, 'PX', PROBE_EVERY_MS, 'NX')) !== null;
  }

  async confirm(outage: Outage): Promise<void> {
    await this.redis.hset(FAILURES_KEY, { outage });
  }

  /** For a job's client: each call spends the budget and counts here. In an outage only the probe calls. */
  guard(job: Pick<Job, 'id' | 'spend'>): Pick<ClientOptions, 'beforeCall' | 'afterCall'> {
    let startedAt = 0;
    return {
      beforeCall: async () => {
        const { outage } = await this.read();
        if (outage && job.id !== PROBE_ID) throw new UpstreamError('down', `not called: ${outage}`);
        await job.spend();
        startedAt = Date.now();
      },
      afterCall: async (error) => {
        if (error?.fault === 'throttled') return;
        const answered = !error || error.fault === 'stale_token';
        if (answered) this.#answeredAt = Date.now();
        const noted = answered
          ? this.redis.del(FAILURES_KEY)
          : // A call that timed out has been failing all along, unless others were answered meanwhile.
            this.redis.hsetnx(FAILURES_KEY, 'since', Math.max(startedAt, this.#answeredAt));
        // If Redis is away, the job finds out at its next step.
        await noted.catch(() => {});
      },
    };
  }
}
