import { type Blocks, isRead } from '@restat/matches';
import { pendingLobbyIds } from '@restat/renewals';
import { DAY_MS } from '@restat/stats';
import { describeFailure, type Failed, jobId, type Services } from '@restat/work';

const FIRST_PAUSE_MS = 5000;

/** Ids are read in scattered order, so this many failures in a row are no fault of single games. */
const SUSPECT_FAILURES = 8;

interface Failure {
  tries: number;
  retryAt: number;
  outcome: Failed;
}

/**
 * The ids that a planner has queued and Postgres does not have yet. Nothing depends on this memory:
 * the next leader queues the same ids, and a job passes over an id that is stored.
 */
export class QueuedIds {
  readonly #underWay = new Set<number>();
  readonly #failed = new Map<number, Failure>();
  /** Of ids that failed at their first try, since any id was last read. */
  #failuresInARow: Failed[] = [];

  constructor(private readonly services: Services) {}

  get underWay(): number {
    return this.#underWay.size;
  }

  /** The latest failure, if it seems that no id can be read. */
  get breakdown(): Failed | null {
    const last = this.#failuresInARow.at(-1);
    const lasting =
      this.#failuresInARow.length >= SUSPECT_FAILURES || last?.reason === 'game_maintenance';
    return last && lasting ? last : null;
  }

  /** A sentence on the ids that have failed more than once, if any have. */
  get trouble(): string | undefined {
    const stuck = [...this.#failed].filter(([, { tries }]) => tries > 1);
    if (!stuck[0]) return undefined;
    const [gameId, { outcome }] = stuck[0];
    const others = stuck.length > 1 ? ` and ${stuck.length - 1} more` : '';
    return `Game ${gameId}${others} could not be read, and will be tried again. ${describeFailure(outcome)}`;
  }

  isFree(gameId: number): boolean {
    return !this.#underWay.has(gameId) && (this.#failed.get(gameId)?.retryAt ?? 0) <= Date.now();
  }

  /** Any one of the failed ids, so that a single bad one cannot hide the end of a breakdown. */
  anyFailed(): number[] {
    const ids = [...this.#failed.keys()];
    return ids.splice(Math.floor(Math.random() * ids.length), 1);
  }

  async queue(gameIds: readonly number[]): Promise<void> {
    for (const gameId of gameIds) this.#underWay.add(gameId);
    await Promise.all(
      gameIds.map((gameId) =>
        this.services.queue.push(jobId('census', gameId), { lane: 'census' }),
      ),
    );
  }

  /**
   * `ended` are those that are neither jobs nor pending: flushed, failed, or lost with Redis, each
   * with its failure if it had one. `answered` says that a job has succeeded lately.
   */
  async check(): Promise<{ ended: Map<number, Failed | null>; answered: boolean }> {
    const { queue, store } = this.services;
    const ids = [...this.#underWay];
    const jobs = await Promise.all(ids.map((gameId) => queue.status(jobId('census', gameId))));
    const ended = new Map<number, Failed | null>();
    for (const [index, job] of jobs.entries()) {
      if (job && job.state !== 'done') continue;
      ended.set(ids[index]!, job?.outcome.status === 'failed' ? job.outcome : null);
    }
    const answered = [...ended.values()].includes(null);
    for (const gameId of await pendingLobbyIds(store, [...ended.keys()])) ended.delete(gameId);
    return { ended, answered };
  }

  /** `blocks` are as Postgres had them after these ids ended. One that failed rests, ever longer. */
  settle(ended: Map<number, Failed | null>, blocks: Blocks): void {
    for (const [gameId, outcome] of ended) {
      this.#underWay.delete(gameId);
      const tries = (this.#failed.get(gameId)?.tries ?? 0) + 1;
      if (!isRead(blocks, gameId)) {
        if (!outcome) continue;
        const retryAt = Date.now() + Math.min(DAY_MS, FIRST_PAUSE_MS * 4 ** (tries - 1));
        this.#failed.set(gameId, { tries, retryAt, outcome });
        if (tries === 1)
          this.#failuresInARow = [...this.#failuresInARow, outcome].slice(-SUSPECT_FAILURES);
      } else if (!outcome) {
        // The ids that failed in a breakdown may not be at fault. Their tries still count, or
        // those that are would soon pass for another breakdown.
        if (this.breakdown) for (const failure of this.#failed.values()) failure.retryAt = 0;
        this.#failed.delete(gameId);
        this.#failuresInARow = [];
      }
    }
  }

  forgetBelow(firstId: number): void {
    for (const gameId of this.#failed.keys()) if (gameId < firstId) this.#failed.delete(gameId);
  }
}
