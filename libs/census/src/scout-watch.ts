import { CENSUS_STATES } from '@restat/contracts';
import { readDocument } from '@restat/db';
import {
  describeFailure,
  type Failed,
  jobId,
  queueOutlook,
  type Report,
  type Services,
  waiting,
} from '@restat/work';
import { SCOUT_RESTS_KEY } from './pace.ts';
import { latestGameId } from './timeline.ts';

export type ScoutState = 'resting' | 'queued' | 'running';

/** Sends the scout out whenever it has rested, and knows how its last run ended. */
export class ScoutWatch {
  #failure: Failed | null = null;

  constructor(private readonly services: Services) {}

  async send(): Promise<ScoutState> {
    const { store, queue } = this.services;
    const job = await queue.status(jobId('scout'));
    if (job?.state === 'done') this.#failure = job.outcome.status === 'failed' ? job.outcome : null;
    else if (job) return job.state === 'running' ? 'running' : 'queued';
    if (await store.redis.exists(SCOUT_RESTS_KEY)) return 'resting';
    await queue.push(jobId('scout'), { lane: 'census' });
    return 'queued';
  }

  throwIfFailing(): void {
    if (this.#failure)
      throw new Error(`The search for new games fails. ${describeFailure(this.#failure)}`);
  }

  /** The census's step until it has a survey. */
  async begin(): Promise<Report> {
    const { db } = this.services.store;
    const leaders = (await readDocument(db, 'leaderboard'))?.players ?? [];
    const scouting =
      leaders.length > 0 || (await latestGameId(db)) !== null ? await this.send() : 'resting';
    this.throwIfFailing();
    const report = scouting === 'resting' ? null : await waitingInLane(this.services, scouting);
    return { ...(report ?? { state: 'paused' }), reason: CENSUS_STATES.starting };
  }
}

/** The report of a census that has jobs in its lane, and has heard of none lately. */
export async function waitingInLane(services: Services, scouting: ScoutState): Promise<Report> {
  if ((await queueOutlook(services)).throttled) return waiting("The game's API is throttling us.");
  // A search takes many calls, and ends by itself if they fail.
  if (scouting === 'running') return { state: 'working', progressed: true };
  const { lanes } = await services.queue.stats();
  return lanes.some(({ lane, depth }) => lane !== 'census' && depth > 0)
    ? { state: 'paused', reason: 'Paused while other work takes the whole budget.' }
    : waiting('Its calls are waiting for the game.');
}
