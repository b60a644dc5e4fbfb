import { wasRead } from '@restat/matches';
import { HOUR_MS } from '@restat/stats';
import type { Services } from '@restat/work';
import { sql } from 'kysely';
import { idleMs } from './pace.ts';
import type { Survey } from './survey.ts';
import { idsSince, oldestWantedAt } from './window.ts';

/** An id that still has no game this long after its time never will. */
const LATEST_GAME_MS = 12 * HOUR_MS;

/** Each pause before another look is this many times the last. */
const BACKOFF = 6;

/**
 * The game can publish a match late, so an id that had no game is looked at again: on a personal
 * key after ten minutes, an hour and six hours. Postgres knows which ids those are.
 */
export class EmptyIds {
  readonly #firstPauseMs: number;
  #looks = new Map<number, { pauseMs: number; dueAt: number }>();
  #loadedAt = 0;

  constructor(private readonly services: Services) {
    this.#firstPauseMs = 10 * idleMs(services.config);
  }

  /** Up to `count` of those that are due. The caller must queue them. */
  async take(survey: Survey, count: number): Promise<number[]> {
    if (Date.now() - this.#loadedAt > this.#firstPauseMs / 4) await this.#load(survey);
    const due = [...this.#looks]
      .filter(([, { dueAt }]) => dueAt <= Date.now())
      .slice(0, Math.max(0, count));
    for (const [, look] of due) look.dueAt = Date.now() + (look.pauseMs *= BACKOFF);
    return due.map(([gameId]) => gameId);
  }

  async #load(survey: Survey): Promise<void> {
    const since = Math.max(Date.now() - LATEST_GAME_MS, await oldestWantedAt(this.services));
    const [fromId, toId] = await idsSince(this.services, survey, since);
    const { rows } = await sql<{ id: number }>`
      select id from generate_series(${fromId}::bigint, ${toId}::bigint) as id
      where not exists (select from matches where game_id = id and fetched_at is not null) and ${wasRead(sql`id`)}
    `.execute(this.services.store.analytics);
    this.#loadedAt = Date.now();
    const pauseMs = this.#firstPauseMs;
    const looks = this.#looks;
    this.#looks = new Map(
      rows.map(({ id }) => [id, looks.get(id) ?? { pauseMs, dueAt: Date.now() + pauseMs }]),
    );
  }
}
