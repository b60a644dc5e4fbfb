import { frozenBefore } from '@restat/figures';
import { DAY_MS, type Range } from '@restat/stats';
import type { Services } from '@restat/work';
import { READ_AFTER_MS } from './pace.ts';
import type { Survey } from './survey.ts';
import { idAt } from './timeline.ts';

type Site = Pick<Services, 'store' | 'config'>;

/** The first id of the games that started since then, and the frontier. */
export async function idsSince({ store }: Site, survey: Survey, at: number): Promise<Range> {
  return [Math.max(survey.oldest.id, await idAt(store.db, survey, at)), survey.frontier.id];
}

/** CENSUS_DAYS ago, unless rows since then have been deleted: a game before those would not count. */
export async function oldestWantedAt({ store, config }: Site): Promise<number> {
  const daysAgo = Date.now() - Math.max(config.CENSUS_DAYS * DAY_MS, 2 * READ_AFTER_MS);
  return Math.max(daysAgo, await frozenBefore(store.db));
}

/**
 * The ids to read, the more urgent first: up to a day of those given out since the first start,
 * and then the rest.
 */
export async function wantedIds(
  site: Site,
  survey: Survey,
): Promise<[recent: Range, older: Range]> {
  const [firstId, lastId] = await idsSince(site, survey, await oldestWantedAt(site));
  const [dayAgoId] = await idsSince(site, survey, Date.now() - DAY_MS);
  const recentId = Math.max(firstId, dayAgoId, survey.originId);
  return [
    [recentId, lastId],
    [firstId, Math.min(recentId - 1, lastId)],
  ];
}
