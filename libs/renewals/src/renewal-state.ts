import type { Renewal, Unfinished } from '@restat/contracts';
import type { JobStatus } from '@restat/redis-queues';
import type { Config } from '@restat/runtime';
import type { Player } from '@restat/store';
import { nextRenewAt } from './cooldown.ts';
import { jobId, renewalId } from './job-id.ts';
import { latestRenewal, type Outcome, type Renewed } from './outcome.ts';
import { isClick, type Lane, type Renewals } from './renewals.ts';

type Status = JobStatus<Lane, Outcome> | null;

/**
 * The job that a click on this name joins. A player keeps the job of their first lookup until it
 * has stored a page, so that clicks during it never start a second one.
 */
export function clickJobId(nickname: string, player: Player | null): string {
  return player?.state.renewal
    ? renewalId(player.id)
    : jobId({ kind: 'lookup', nickname: player?.nickname ?? nickname });
}

export function unfinished(status: Status): Unfinished | null {
  if (!status || status.state === 'done') return null;
  if (status.state === 'running') return { status: 'running', position: 0 };
  const position = status.state === 'queued' ? status.position : 0;
  return { status: 'queued', position, reason: status.note as Unfinished['reason'] };
}

export function renewedReply(
  { nickname, newGames, noRecentGames, at }: Renewed,
  config: Config,
): Extract<Renewal, { status: 'renewed' }> {
  return {
    status: 'renewed',
    nickname,
    newGames,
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
  { queue, config }: Renewals,
  nickname: string,
  player: Player | null,
): Promise<Renewal | null> {
  const status = await queue.status(clickJobId(nickname, player));
  if (status && status.state !== 'done' && (isClick(status.lane) || status.state === 'running')) {
    return unfinished(status);
  }
  const latest = player && latestRenewal(player);
  if (status?.state === 'done' && Date.now() - status.ageMs >= (latest?.at ?? 0)) {
    const { outcome } = status;
    if (outcome.status === 'failed') return outcome;
    if (outcome.status === 'renewed') return renewedReply(outcome, config);
  }
  return latest && renewedReply(latest, config);
}
