import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import prelude from '../prelude.lua?raw';
import { defineScript } from '../script.ts';
import { Candidacy, type CandidacyEvents } from './candidacy.ts';
import holdSource from './hold.lua?raw';
import holderSource from './holder.lua?raw';
import releaseSource from './release.lua?raw';

const holdScript = defineScript(holdSource, [prelude]);
const holderScript = defineScript(holderSource, [prelude]);
const releaseScript = defineScript(releaseSource);

interface LeaderLeaseOptions {
  key: string;
  /** A name to show to operators. It need not be unique. */
  holder: string;
  leaseMs?: number;
}

/** Elects one leader. Its expiry is a field and not a TTL, so eviction cannot end it. */
export class LeaderLease {
  readonly #redis: Redis;
  readonly #options: LeaderLeaseOptions;

  constructor(redis: Redis, options: LeaderLeaseOptions) {
    this.#redis = redis;
    this.#options = options;
  }

  static async holder(redis: Redis, key: string): Promise<string | null> {
    return (await holderScript.run(redis, [key], [])) as string | null;
  }

  run(events: CandidacyEvents): Candidacy {
    const { key, holder, leaseMs = 5000 } = this.#options;
    const token = randomUUID();
    const lease = {
      leaseMs,
      hold: () => holdScript.run(this.#redis, [key], [token, holder, leaseMs]) as Promise<number>,
      release: () => releaseScript.run(this.#redis, [key], [token]),
    };
    return new Candidacy(lease, events);
  }
}
