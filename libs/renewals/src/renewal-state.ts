import type { Holdup, Renewal, Unfinished } from '@restat/contracts';
import type { Player } from '@restat/players';
import type { JobStatus } from '@restat/redis-queues';
import type { Config } from '@restat/runtime';
import {
  isClick,
  jobId,
  type Lane,
  type Outcome,
  queueOutlook,
  renewalId,
  type Renewed,
  type Services,
} from '@restat/work';
import { nextRenewAt } from './jobs/cooldown.ts';
import { latestRenewal } from './jobs/latest-renewal.ts';
import { importStall } from './stalled-import.ts';

type Status = JobStatus<Lane, Outcome> | null;

const LONG_WAIT_MS = 10_000;
const OLD_FAILURE_MS = 30_000;

/**
 * The job that a click on this name joins. A player keeps the job of their first lookup until it
 * has stored a page, so that clicks during it never start a second one.
 */
export function clickJobId(nickname: string, player: Player | null): string {
  return player?.state.renewal
    ? renewalId(player.id)
    : jobId('lookup', player?.nickname ?? nickname);
}

/** What to tell someone who is waiting for this job. */
export async function unfinished(services: Services, status: Status): Promise<Unfinished | null> {
  if (!status || status.state === 'done') return null;
  const { standstill, throttled, waitMs } = await queueOutlook(services);
  if (status.state === 'running') return { status: 'running', position: 0, reason: standstill };
  const position = status.state === 'queued' ? status.position : 0;
  // A job keeps its note until it runs again, which can be long after the pause.
  const ownHoldup = status.note === 'throttled' ? undefined : (status.note as Holdup | undefined);
  const estimateMs = standstill ? 0 : waitMs(position);
  return {
    status: 'queued',
    position,
    reason: standstill ?? ownHoldup ?? (throttled ? 'throttled' : undefined),
    // In coarse steps, so that a watcher is not sent a new one at every reading.
    waitSeconds: estimateMs < LONG_WAIT_MS ? undefined : 5 * Math.ceil(estimateMs / 5000),
  };
}

export function renewedReply(
  { nickname, newGames, importing, noRecentGames, at }: Renewed,
  config: Config,
): Extract<Renewal, { status: 'renewed' }> {
  return {
    status: 'renewed',
    nickname,
    newGames,
    importing,
    noRecentGames,
    renewedAt: new Date(at).toISOString(),
    nextRenewAt: new Date(nextRenewAt(at, config)).toISOString(),
  };
}

/**
 * The current or latest renewal of a name. Periodic renewals that merely wait their turn are left
 * out: nobody asked for them, and a click would overtake them.
 */
export async function renewalState(
  services: Services,
  nickname: string,
  player: Player | null,
): Promise<Renewal | null> {
  const status = await services.queue.status(clickJobId(nickname, player));
  if (status && status.state !== 'done' && (isClick(status.lane) || status.state === 'running')) {
    return unfinished(services, status);
  }
  const ended = lastOutcome(status, player && latestRenewal(player), services.config);
  return ended && player ? { ...ended, importStalled: await importStall(services, player) } : ended;
}

function lastOutcome(
  status: Status,
  stored: Renewed | null,
  config: Config,
): Exclude<Renewal, Unfinished> | null {
  const storedAt = stored?.at ?? 0;
  if (status?.state === 'done') {
    const { outcome, ageMs } = status;
    if (outcome.status === 'failed' && Date.now() - ageMs >= storedAt)
      return { status: 'failed', reason: outcome.reason, old: ageMs > OLD_FAILURE_MS || undefined };
    // Of the same renewal, the stored copy also counts the games that its import has found since.
    if (outcome.status === 'renewed' && outcome.at > storedAt) return renewedReply(outcome, config);
  }
  return stored && renewedReply(stored, config);
}
