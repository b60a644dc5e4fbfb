import { type AdminStatus, type Diagnosis, type ProblemCode, PROBLEMS } from '@restat/contracts';
import { clickJobId, renewalId, renewalState } from '@restat/renewals';
import { highestGap, isErased, isImporting, type Player } from '@restat/store';
import type { Api } from '../api.ts';
import { isoTime } from '../players/profile.ts';
import { queuesStatus } from './status.ts';

/** Answers "why is this player stale?": first what concerns the player, then what holds everyone up. */
export async function diagnose(api: Api, nickname: string): Promise<Diagnosis> {
  const { renewals, config } = api;
  const player = await api.players.find(nickname);
  const [renewal, job, dueInMs, queues] = await Promise.all([
    renewalState(renewals, nickname, player),
    renewals.queue.status(clickJobId(nickname, player)),
    player && renewals.schedule.dueInMs(renewalId(player.id)),
    queuesStatus(api),
  ]);
  const erased = !player && (await isErased(api.store.db, nickname));
  const explain = (code: string): string =>
    code in PROBLEMS ? PROBLEMS[code as ProblemCode].title : "The game's API is throttling us";
  const findings = [
    erased && 'This name was erased, and is never renewed.',
    !player && !erased && 'Nobody of this name has been renewed here.',
    job?.state === 'queued' &&
      `A renewal waits in the ${job.lane} lane, at position ${job.position}.`,
    job?.state === 'retrying' && 'A renewal failed and waits for its next attempt.',
    job && 'note' in job && job.note && `${explain(job.note)}.`,
    job?.state === 'running' && 'A renewal is running now.',
    renewal?.status === 'failed' && `The latest renewal failed. ${explain(renewal.reason)}.`,
    ...(player ? aboutPlayer(player, queues) : []),
    !config.PERIODIC_RENEWAL &&
      'PERIODIC_RENEWAL is off, so only clicks and live sessions renew players.',
    ...aboutSite(queues, api.backlog.servedLanes.includes('background')),
  ].filter((finding) => typeof finding === 'string');
  const renewedAt = player?.state.renewal?.at;
  return {
    nickname: player?.nickname ?? nickname,
    findings:
      findings.length > 0
        ? findings
        : ['Nothing is wrong. Games played since the last renewal arrive with the next one.'],
    renewedAt: renewedAt ? isoTime(renewedAt) : null,
    nextPeriodicAt: dueInMs === null ? null : isoTime(Date.now() + dueInMs),
    renewal,
  };
}

type Queues = NonNullable<AdminStatus['redis']>;

function aboutPlayer(
  { id, state }: Player,
  { deadLetters }: Queues,
): (string | false | undefined)[] {
  const { renewal, missedAt = 0 } = state;
  return [
    missedAt > (renewal?.at ?? 0) &&
      'The game no longer knows this nickname; the player has probably been renamed.',
    renewal?.noRecentGames && 'The game lists no games of theirs from the last 90 days.',
    highestGap(state) !== null &&
      (isImporting(state)
        ? 'Older games are still being imported.'
        : 'Older games are missing, and the game does not list them now.'),
    Boolean(state.skipped?.length) && 'Some of their rows were set aside.',
    ...deadLetters
      .filter((letter) => letter.id.split(':').at(-1) === String(id))
      .map((letter) => `Job ${letter.id} was given up at ${letter.at} (${letter.reason}).`),
  ];
}

function aboutSite(
  { paused, processes, leader, budget, lanes }: Queues,
  servesBackground: boolean,
): (string | false)[] {
  const behindMinutes = Math.round((lanes.at(-1)?.oldestAgeMs ?? 0) / 60_000);
  return [
    paused && 'The queue is paused.',
    !processes.some(({ role }) => role === 'worker') && 'No worker is running.',
    leader === null && 'No scheduler is leading, so retries and periodic renewals do not fire.',
    budget.pausedForMs > 0 && "Calls are paused, because the game's API is throttling us.",
    !servesBackground && 'Background work is held back until Postgres takes the pending games.',
    behindMinutes >= 10 &&
      `Periodic renewals wait ${behindMinutes} minutes for the budget; the key is too slow for this many players.`,
  ];
}
