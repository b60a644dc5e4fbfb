import type { ChainableCommander, Redis } from 'ioredis';
import prelude from '../prelude.lua?raw';
import { defineScript, exec } from '../script.ts';
import ackSource from './ack.lua?raw';
import statsSource from './stats.lua?raw';
import takeSource from './take.lua?raw';

const ackScript = defineScript(ackSource);
const statsScript = defineScript(statsSource, [prelude]);
const takeScript = defineScript(takeSource, [prelude]);

const ACK_CHUNK = 200;

export interface PendingRef {
  group: string;
  id: string;
}

export interface PendingEntry<Body = string | Buffer> extends PendingRef {
  summary: string;
  body: Body;
}

export interface PendingStats {
  entries: number;
  /** Of the bodies: exact up to 64 entries, then estimated from a sample. */
  bytes: number;
  /** Counted from the first `stats` or `take` that saw the entry. */
  oldestAgeMs: number;
}

function memberOf({ group, id }: PendingRef): string {
  return JSON.stringify([group, id]);
}

/** Holds entries until one consumer has stored them elsewhere: `take`, `read`, commit, `ack`. */
export class PendingSet {
  readonly #redis: Redis;
  readonly #prefix: string;
  readonly #pendingKey: string;
  readonly #bodiesKey: string;
  readonly #keys: string[];

  constructor(redis: Redis, { prefix }: { prefix: string }) {
    this.#redis = redis;
    this.#prefix = prefix;
    this.#pendingKey = `${prefix}:set`;
    this.#bodiesKey = `${prefix}:bodies`;
    this.#keys = [this.#pendingKey, `${prefix}:parked`, `${prefix}:since`, this.#bodiesKey];
  }

  queueAdd(multi: ChainableCommander, entry: PendingEntry): void {
    const member = memberOf(entry);
    multi.hset(this.#bodiesKey, member, entry.body);
    multi.hset(this.#groupKey(entry.group), entry.id, entry.summary);
    multi.sadd(this.#pendingKey, member);
  }

  /** Of a group's pending and parked entries, in no order. */
  summaries(group: string): Promise<string[]> {
    return this.#redis.hvals(this.#groupKey(group));
  }

  /** Those of a group's entries whose summary is wanted, with their bodies, in no order. */
  async find(group: string, wanted: (summary: string) => boolean): Promise<PendingEntry<Buffer>[]> {
    const summaries = Object.entries(await this.#redis.hgetall(this.#groupKey(group)));
    return this.read(summaries.flatMap(([id, summary]) => (wanted(summary) ? { group, id } : [])));
  }

  /**
   * Returns parked entries while there are any. With `topUp` it adds new ones to those, so that an
   * entry which is never acknowledged holds up no other.
   */
  async take(max: number, { topUp = false } = {}): Promise<PendingRef[]> {
    const members = (await takeScript.run(this.#redis, this.#keys, [
      max,
      Number(topUp),
    ])) as string[];
    return members.map((member) => {
      const [group, id] = JSON.parse(member) as [string, string];
      return { group, id };
    });
  }

  /** Leaves out entries that are gone. */
  async read(refs: readonly PendingRef[]): Promise<PendingEntry<Buffer>[]> {
    if (refs.length === 0) return [];
    // Not a transaction: Redis refuses those when it is out of memory.
    const pipeline = this.#redis.pipeline().hmgetBuffer(this.#bodiesKey, ...refs.map(memberOf));
    for (const { group, id } of refs) pipeline.hget(this.#groupKey(group), id);
    const [bodies, ...summaries] = (await exec(pipeline)) as [(Buffer | null)[], ...unknown[]];
    return refs.flatMap(({ group, id }, index) => {
      const body = bodies[index];
      const summary = summaries[index];
      return body && typeof summary === 'string' ? [{ group, id, summary, body }] : [];
    });
  }

  /** Resolves to the entries that were gone already. */
  async ack(refs: readonly PendingRef[]): Promise<PendingRef[]> {
    const gone: PendingRef[] = [];
    for (let start = 0; start < refs.length; start += ACK_CHUNK) {
      const chunk = refs.slice(start, start + ACK_CHUNK);
      const positions = await ackScript.run(
        this.#redis,
        [...this.#keys, ...chunk.map((ref) => this.#groupKey(ref.group))],
        [...chunk.map(memberOf), ...chunk.map((ref) => ref.id)],
      );
      gone.push(...(positions as number[]).map((position) => chunk[position - 1]!));
    }
    return gone;
  }

  async removeGroup(group: string): Promise<void> {
    const ids = await this.#redis.hkeys(this.#groupKey(group));
    await this.ack(ids.map((id) => ({ group, id })));
  }

  async stats(): Promise<PendingStats> {
    const reply = await statsScript.run(this.#redis, this.#keys, []);
    const [entries, bytes, oldestAgeMs] = reply as [number, number, number];
    return { entries, bytes, oldestAgeMs };
  }

  #groupKey(group: string): string {
    return `${this.#prefix}:group:${group}`;
  }
}
