import type { DutyState } from '@restat/contracts';
import { QUEUE_PREFIX } from '@restat/db';
import { LeaderLease } from '@restat/redis-queues';
import { groupBy } from '@restat/stats';
import type { Redis } from 'ioredis';
import { LEADER_KEY, type Services } from './services.ts';

const STATES_KEY = `${QUEUE_PREFIX}duties`;
const SILENT_AFTER_MS = 10_000;

export const NO_LEADER = 'No scheduler is leading, so nothing is flushed, retried or scheduled.';

interface Shared {
  at: number;
  duties: DutyState[];
}

export async function shareDuties(redis: Redis, duties: DutyState[]): Promise<void> {
  await redis.set(STATES_KEY, JSON.stringify({ at: Date.now(), duties } satisfies Shared));
}

/** Every duty's state, as the leader last told it. Without word from a leader, all are failing. */
export async function readDuties({ store: { redis }, features }: Services): Promise<DutyState[]> {
  let silence: string;
  let shared: Shared | null = null;
  try {
    const [text, leader] = await Promise.all([
      redis.get(STATES_KEY),
      LeaderLease.holder(redis, LEADER_KEY),
    ]);
    shared = JSON.parse(text ?? 'null') as Shared | null;
    if (leader && shared && Date.now() - shared.at < SILENT_AFTER_MS) return shared.duties;
    silence = leader ? 'The leading scheduler does not tell of its duties.' : NO_LEADER;
  } catch {
    silence = 'Redis is down, and no duty runs without it.';
  }
  return features
    .flatMap(({ duties = {} }) => Object.keys(duties))
    .map((name) => ({
      name,
      state: 'failing',
      reason: silence,
      progressAt: shared?.duties.find((duty) => duty.name === name)?.progressAt ?? null,
    }));
}

/** A sentence for each reason that makes duties fail. */
export function dutyAlarms(duties: readonly DutyState[]): string[] {
  const failing = duties.filter(({ state }) => state === 'failing');
  return [...groupBy(failing, ({ reason }) => reason ?? '')].map(([reason, those]) =>
    those.length === duties.length
      ? reason
      : `Failing: ${those.map(({ name }) => name).join(', ')}. ${reason}`,
  );
}
