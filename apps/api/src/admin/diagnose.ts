import { type Diagnosis, type ProblemCode, PROBLEMS } from '@restat/contracts';
import { isErased, isOutage } from '@restat/db';
import { highestGap, isImporting, type Player } from '@restat/players';
import type { DeadLetter } from '@restat/redis-queues';
import { clickJobId, renewalState } from '@restat/renewals';
import { jobTitle, playerIdOf, renewalId, type Services } from '@restat/work';
import type { Api } from '../api.ts';
import { isoTime } from '../players/profile.ts';
import { siteAlarms } from './alarms.ts';

/** Answers "why is this player stale?": first what concerns the player, then what holds everyone up. */
export async function diagnose(api: Api, nickname: string): Promise<Diagnosis> {
  const alarms = await siteAlarms(api);
  const about = await diagnosePlayer(api, nickname).catch(
    async (error: unknown): Promise<Diagnosis> => {
      // With a store down, the alarms are the answer.
      if (alarms.length === 0 || !isOutage(error)) throw error;
      const findings = ["This player's state cannot be read now."];
      const known = await api.players.history(nickname).catch(() => null);
      const renewedAt = known?.player.state.renewal?.at;
      const unknown = { readable: false, nextPeriodicAt: null, renewal: null };
      return { ...unknown, nickname, findings, renewedAt: renewedAt ? isoTime(renewedAt) : null };
    },
  );
  const findings = [...about.findings, ...alarms];
  if (findings.length === 0)
    findings.push(
      'Nothing is wrong. Games played since the last renewal arrive with the next one.',
    );
  return { ...about, findings };
}

async function diagnosePlayer(api: Api, nickname: string): Promise<Diagnosis> {
  const { services, config } = api;
  const player = await api.players.find(nickname);
  const [renewal, job, dueInMs, deadLetters, verdict] = await Promise.all([
    renewalState(services, nickname, player),
    services.queue.status(clickJobId(nickname, player)),
    player && services.schedule.dueInMs(renewalId(player.id)),
    services.queue.deadLetters(),
    services.verdict.read(),
  ]);
  const erased = !player && (await isErased(api.store.db, nickname));
  const explain = (code: string): string =>
    code in PROBLEMS ? PROBLEMS[code as ProblemCode].title : "The game's API is throttling us";
  const findings = [
    erased && 'This name was erased, and is not renewed unless its bar is lifted.',
    !player && !erased && 'Nobody of this name has been renewed here.',
    job?.state === 'queued' &&
      `A renewal waits in the ${job.lane} lane, at position ${job.position}.`,
    job?.state === 'retrying' && 'A renewal failed and waits for its next attempt.',
    job && 'note' in job && job.note && `${explain(job.note)}.`,
    job?.state === 'running' && 'A renewal is running now.',
    renewal?.status === 'failed' && `The latest renewal failed. ${explain(renewal.reason)}.`,
    ...(player ? aboutPlayer(services, player, deadLetters) : []),
    // An outage is an alarm too, but takes some seconds to be confirmed.
    verdict.failing && "The latest call to the game's API failed.",
    !config.PERIODIC_RENEWAL &&
      'PERIODIC_RENEWAL is off, so only clicks and live sessions renew players.',
  ].filter((finding) => typeof finding === 'string');
  const renewedAt = player?.state.renewal?.at;
  return {
    nickname: player?.nickname ?? nickname,
    findings,
    readable: true,
    renewedAt: renewedAt ? isoTime(renewedAt) : null,
    nextPeriodicAt: dueInMs === null ? null : isoTime(Date.now() + dueInMs),
    renewal,
  };
}

function aboutPlayer(
  services: Services,
  { id, nickname, state }: Player,
  deadLetters: DeadLetter[],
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
      .filter((letter) => playerIdOf(services, letter.id) === id)
      .map(
        (letter) =>
          `${jobTitle(services, letter.id, () => nickname)} was given up at ${isoTime(letter.at)} (${letter.reason}).`,
      ),
  ];
}
