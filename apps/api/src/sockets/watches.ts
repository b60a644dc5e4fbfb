import { every } from '@restat/runtime';

export interface Reading<State> {
  state: State;
  /** It is read again when one of these jobs has news. A player's id is also their renewal's job id. */
  jobIds: string[];
  /** It can change unannounced, like a place in the queue, and so is polled. */
  needsPolling: boolean;
}

interface Topic {
  read: () => Promise<Reading<unknown>>;
  /** Each watcher, with the state that they were last sent. */
  watchers: Map<(state: never) => void, string | undefined>;
  jobIds: string[];
  reading: boolean;
  stale: boolean;
}

const POLL_MS = 500;
const POLLED_AT_ONCE = 100;

/** Keeps watchers up to date with one read for all who watch the same thing on this replica. */
export class Watches {
  readonly #topics = new Map<string, Topic>();
  readonly #byJobId = new Map<string, Set<Topic>>();
  readonly #toPoll = new Set<Topic>();

  constructor(private readonly onError: (error: unknown) => void) {
    every(POLL_MS, () => this.#poll(), onError);
  }

  /** Sends the current state, and then each different one, until the returned function is called. */
  watch<State>(
    key: string,
    read: () => Promise<Reading<State>>,
    send: (state: State) => void,
  ): () => void {
    const topic: Topic = this.#topics.get(key) ?? {
      read,
      watchers: new Map(),
      jobIds: [],
      reading: false,
      stale: false,
    };
    this.#topics.set(key, topic);
    topic.watchers.set(send, undefined);
    void this.#refresh(topic);
    return () => {
      if (!topic.watchers.delete(send) || topic.watchers.size > 0) return;
      this.#topics.delete(key);
      this.#toPoll.delete(topic);
      this.#follow(topic, []);
    };
  }

  poke(jobId: string): void {
    for (const topic of this.#byJobId.get(jobId) ?? []) void this.#refresh(topic);
  }

  /** For when news may have been missed. */
  pokeAll(): void {
    for (const topic of this.#topics.values()) this.#toPoll.add(topic);
  }

  async #poll(): Promise<void> {
    const topics = [...this.#toPoll];
    this.#toPoll.clear();
    while (topics.length > 0)
      await Promise.all(topics.splice(0, POLLED_AT_ONCE).map((topic) => this.#refresh(topic)));
  }

  async #refresh(topic: Topic): Promise<void> {
    topic.stale = true;
    if (topic.reading) return;
    topic.reading = true;
    try {
      while (topic.stale && topic.watchers.size > 0) {
        topic.stale = false;
        this.#deliver(topic, await topic.read());
      }
    } catch (error) {
      this.onError(error);
      this.#toPoll.add(topic);
    } finally {
      topic.reading = false;
    }
  }

  #deliver(topic: Topic, { state, jobIds, needsPolling }: Reading<unknown>): void {
    if (topic.watchers.size === 0) return;
    if (needsPolling) this.#toPoll.add(topic);
    if (jobIds.join() !== topic.jobIds.join()) {
      // These jobs were not followed during the read, so read again in case one had news.
      topic.stale = true;
      this.#follow(topic, jobIds);
    }
    const text = JSON.stringify(state);
    for (const [send, sent] of topic.watchers) {
      if (sent === text) continue;
      topic.watchers.set(send, text);
      send(state as never);
    }
  }

  #follow(topic: Topic, jobIds: string[]): void {
    for (const jobId of topic.jobIds) {
      const topics = this.#byJobId.get(jobId);
      if (topics?.delete(topic) && topics.size === 0) this.#byJobId.delete(jobId);
    }
    for (const jobId of jobIds)
      this.#byJobId.set(jobId, (this.#byJobId.get(jobId) ?? new Set<Topic>()).add(topic));
    topic.jobIds = jobIds;
  }
}
