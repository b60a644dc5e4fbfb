import { randomUUID } from 'node:crypto';
import { QUEUE_PREFIX, type Store } from '@restat/db';
import { defineScript, DelayQueue, exec, redisNowMs } from '@restat/redis-queues';
import type { Config } from '@restat/runtime';
import { type Owner, ownerKey, ownerOf, rulesOf } from './owner.ts';
import swapSource from './swap.lua?raw';
import {
  heard,
  left,
  type LiveRules,
  type LiveSession,
  type LiveState,
  nextChangeAt,
  NOT_LIVE,
} from './transitions.ts';

const STATES_KEY = `${QUEUE_PREFIX}live`;
const swapScript = defineScript(swapSource);

const MAX_OVERLAY_SESSIONS = 200;
const MAX_SESSIONS_PER_CLIENT = 3;

/** `client` is the one whose connection started an overlay's session. */
type StoredState = LiveState & { client?: string };

export interface ListedSession {
  owner: Owner;
  session: LiveSession;
}

/** Live states in Redis. Any process may change one; a change that raced another is made again. */
export class LiveSessions {
  /** Keyed by owner, for the end of a grace period, and by player, for renewal while live. */
  readonly tasks: DelayQueue;

  constructor(
    private readonly store: Store,
    private readonly config: Config,
  ) {
    this.tasks = new DelayQueue(store.redis, { prefix: `${QUEUE_PREFIX}live-tasks` });
  }

  async state(owner: Owner): Promise<LiveState> {
    return decode(await this.store.redis.hget(STATES_KEY, ownerKey(owner)));
  }

  async list(): Promise<ListedSession[]> {
    return Object.entries(await this.store.redis.hgetall(STATES_KEY)).flatMap(([key, text]) => {
      const { session } = decode(text);
      return session ? { owner: ownerOf(key), session } : [];
    });
  }

  /** False if this would start an overlay's session past the site's limit, or past `client`'s. */
  async heard(
    owner: Owner,
    connection: string,
    { client, streamingMs }: { client?: string; streamingMs?: number } = {},
  ): Promise<boolean> {
    const { limited } = await this.change(owner, (state, rules, now) => {
      const next = heard(state, rules, now, connection, randomUUID(), streamingMs);
      return { ...next, client: state.session ? state.client : client };
    });
    return !limited;
  }

  async left(owner: Owner, connection: string): Promise<void> {
    await this.change(owner, (state, rules, now) => left(state, rules, now, connection));
  }

  /** For an overlay that no longer exists: its session stops counting against the limits at once. */
  async forget(owner: Owner): Promise<void> {
    await this.change(owner, () => NOT_LIVE);
  }

  /**
   * Applies a transition. Unless `byTask`, it also wakes the owner's task in the same transaction,
   * so that every state has a task to end it. `holdsMs` is how long until time alone changes it.
   */
  async change(
    owner: Owner,
    transition: (state: StoredState, rules: LiveRules, now: number) => StoredState,
    byTask = false,
  ): Promise<{ state: LiveState; holdsMs: number | null; limited: boolean }> {
    const { redis, events } = this.store;
    const [key, rules] = [ownerKey(owner), rulesOf(owner, this.config)];
    for (;;) {
      const [text, now] = await Promise.all([redis.hget(STATES_KEY, key), redisNowMs(redis)]);
      const before = decode(text);
      const state = transition(before, rules, now);
      const changesAt = nextChangeAt(state, rules);
      const worthKeeping = changesAt !== null || state.ended.length > 0;

      const startsOverlay =
        owner.kind === 'overlay' && state.session && state.session.id !== before.session?.id;
      const limits = startsOverlay ? [MAX_OVERLAY_SESSIONS, MAX_SESSIONS_PER_CLIENT] : [];

      const multi = redis.multi();
      swapScript.queue(
        multi,
        [STATES_KEY],
        [key, text ?? '', worthKeeping ? JSON.stringify(state) : '', ...limits],
      );
      if (!byTask) this.tasks.queueSchedule(multi, key, 0);
      if (state.session?.id !== before.session?.id || state.ended.length !== before.ended.length) {
        events.queuePublish(multi, { playerId: owner.playerId });
      }
      const [result] = await exec(multi);
      if (result === 'changed') continue;
      return {
        state,
        holdsMs: changesAt === null ? null : changesAt - now,
        limited: result === 'limited',
      };
    }
  }
}

function decode(text: string | null): StoredState {
  return text ? (JSON.parse(text) as StoredState) : NOT_LIVE;
}
