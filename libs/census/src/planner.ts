import { CENSUS_STATES } from '@restat/contracts';
import { readDocument } from '@restat/db';
import { type Blocks, loadBlocks } from '@restat/matches';
import { readDisk } from '@restat/runtime';
import type { Range } from '@restat/stats';
import {
  backlogLimitBytes,
  describeFailure,
  type Duty,
  queueStandstill,
  type Report,
  type Services,
} from '@restat/work';
import { roomForMatches } from './disk-cap.ts';
import { censusDisk } from './disk.ts';
import { EmptyIds } from './empty-ids.ts';
import { QueuedIds } from './queued-ids.ts';
import { censusIsOn, idleMs, maxBytes } from './pace.ts';
import { unreadIds } from './pick-ids.ts';
import { type ScoutState, ScoutWatch, waitingInLane } from './scout-watch.ts';
import type { Survey } from './survey.ts';
import { wantedIds } from './window.ts';

const PLAN_EVERY_MS = 1000;

/** The lane holds what the budget could serve until the plan after next, so that it never runs dry. */
const PLANS_AHEAD = 2;
const MAX_QUEUED = 1000;

/** The ids under way could all be pending at once, and must not hold back or refuse other work. */
const BACKLOG_SHARE = 0.25;
const PENDING_LOBBY_BYTES = 250_000;

/** More would only wait in Redis's memory, whenever the flush is slower than the key. */
const SECONDS_UNDER_WAY = 4;
const LEAST_UNDER_WAY = 100;

/** How long past its interval the flush may be before the census waits for it. */
const FLUSH_SLACK_MS = 10_000;
/** So few entries hold up no other. They may be ones that can never be stored, and so only grow older. */
const HARMLESS_ENTRIES = 20;

const paused = (state: keyof typeof CENSUS_STATES): Report => ({
  state: 'paused',
  reason: CENSUS_STATES[state],
});

/** The duty that keeps the census's lane supplied with the ids to read next. */
export class CensusPlanner implements Duty {
  readonly everyMs = PLAN_EVERY_MS;
  readonly #queued: QueuedIds;
  readonly #empty: EmptyIds;
  readonly #scout: ScoutWatch;
  #blocks: Blocks = new Map();
  /** The blocks from this id on have been loaded. */
  #loadedFrom = Infinity;
  /** How many more matches CENSUS_MAX_GB holds. */
  #roomOnDisk = 0;
  #triedAt = 0;

  constructor(private readonly services: Services) {
    this.#queued = new QueuedIds(services);
    this.#empty = new EmptyIds(services);
    this.#scout = new ScoutWatch(services);
  }

  async step(): Promise<Report> {
    const { store, config } = this.services;
    if (!censusIsOn(config)) return paused('off');
    if ((await readDisk(config))?.low) return paused('disk_low');
    const standstill = await queueStandstill(this.services);
    if (standstill) return standstill;
    const survey = await readDocument(store.db, 'census');
    if (!survey) return this.#scout.begin();

    const wanted = await wantedIds(this.services, survey);
    const answered = await this.#catchUp(wanted[1][0]);
    if (this.#roomOnDisk <= 0) return paused('full');
    if (await this.#flushIsBehind())
      return { state: 'paused', reason: 'Paused until the flush has caught up.' };
    const scouting = await this.#scout.send();
    await this.#queued.queue(await this.#pick(survey, wanted));
    return this.#report(answered, scouting);
  }

  async #report(answered: boolean, scouting: ScoutState): Promise<Report> {
    const { breakdown, trouble, underWay } = this.#queued;
    if (breakdown?.reason === 'game_maintenance')
      return { state: 'paused', reason: describeFailure(breakdown) };
    if (breakdown) throw new Error(`No game can be read. ${describeFailure(breakdown)}`);
    this.#scout.throwIfFailing();
    if (answered) return { state: 'working', progressed: true, reason: trouble };
    if (underWay === 0 && scouting === 'resting') return { state: 'idle', reason: trouble };
    return waitingInLane(this.services, scouting);
  }

  /** The flush takes entries in no order, so players' games would wait among the census's. */
  async #flushIsBehind(): Promise<boolean> {
    const { store, config } = this.services;
    const { entries, oldestAgeMs } = await store.pending.stats();
    const lateMs = oldestAgeMs - config.FLUSH_INTERVAL_SECONDS * 1000;
    return entries > HARMLESS_ENTRIES && lateMs > FLUSH_SLACK_MS;
  }

  /** Learns what has reached Postgres. Resolves to whether the game has answered lately. */
  async #catchUp(firstId: number): Promise<boolean> {
    const { store, config } = this.services;
    const { ended, answered } = await this.#queued.check();
    if (ended.size === 0 && firstId >= this.#loadedFrom && this.#roomOnDisk > 0) return answered;
    const from = [...ended.keys()].reduce((lowest, id) => Math.min(lowest, id), firstId);
    this.#blocks = await loadBlocks(store.db, [from, Number.MAX_SAFE_INTEGER]);
    this.#loadedFrom = from;
    // Before they stop counting as under way, so that no match is missing from both figures.
    this.#roomOnDisk = roomForMatches(await censusDisk(store.db), maxBytes(config));
    this.#queued.settle(ended, this.#blocks);
    this.#queued.forgetBelow(firstId);
    return answered;
  }

  async #pick(survey: Survey, wanted: readonly Range[]): Promise<number[]> {
    const { config } = this.services;
    if (this.#queued.breakdown) {
      // One call now and then finds out when it is over.
      if (Date.now() - this.#triedAt < idleMs(config)) return [];
      this.#triedAt = Date.now();
      const fresh = this.#unread(wanted, 1);
      return fresh.length > 0 ? fresh : this.#queued.anyFailed();
    }
    const inBacklog = (backlogLimitBytes(this.services) * BACKLOG_SHARE) / PENDING_LOBBY_BYTES;
    const enough = Math.max(LEAST_UNDER_WAY, Math.ceil(config.ER_API_RPS * SECONDS_UNDER_WAY));
    const room = Math.min(this.#roomOnDisk, Math.ceil(inBacklog), enough) - this.#queued.underWay;
    const count = Math.min(room, await this.#roomInLane());
    const again = await this.#empty.take(survey, count);
    return [...again, ...this.#unread(wanted, count - again.length)];
  }

  async #roomInLane(): Promise<number> {
    const { queue, config } = this.services;
    const { lanes } = await queue.stats();
    const queued = Math.ceil((config.ER_API_RPS * PLAN_EVERY_MS * PLANS_AHEAD) / 1000);
    return Math.min(MAX_QUEUED, queued) - (lanes.find(({ lane }) => lane === 'census')?.depth ?? 0);
  }

  #unread(ranges: readonly Range[], count: number): number[] {
    const picked: number[] = [];
    for (const range of ranges) {
      for (const gameId of unreadIds(this.#blocks, range)) {
        if (picked.length >= count) return picked;
        if (this.#queued.isFree(gameId)) picked.push(gameId);
      }
    }
    return picked;
  }
}
