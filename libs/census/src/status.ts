import { type Census, CENSUS_STATES, type DutyState } from '@restat/contracts';
import { readDocument } from '@restat/db';
import { frozenBefore } from '@restat/figures';
import { censusTotals, countRead } from '@restat/matches';
import type { Config } from '@restat/runtime';
import { DAY_MS, type Range } from '@restat/stats';
import { readDuties, type Services } from '@restat/work';
import { sql } from 'kysely';
import { censusDisk } from './disk.ts';
import { censusIsOn, maxBytes } from './pace.ts';
import type { Survey } from './survey.ts';
import { idsSince, oldestWantedAt } from './window.ts';

/** For `/api/census`, the console, metrics and the doctor. */
export async function censusStatus(services: Services): Promise<Census> {
  const { store, config, budget } = services;
  const [size, survey, totals, disk, prunedBefore, duties, calls] = await Promise.all([
    sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`.execute(
      store.analytics,
    ),
    readDocument(store.db, 'census'),
    censusTotals(store.db),
    censusDisk(store.analytics),
    frozenBefore(store.db),
    readDuties(services),
    budget.stats().then(
      ({ spent }) => spent.census ?? 0,
      () => null,
    ),
  ]);
  const since = (at: number): Promise<Count> => countSince(services, survey, at);
  const [all, day, wanted] = await Promise.all([
    since(Date.now() - config.CENSUS_DAYS * DAY_MS),
    since(Date.now() - DAY_MS),
    oldestWantedAt(services).then(since),
  ]);
  const idsLeft = wanted.ids - wanted.read;

  return {
    ...stateOf(
      config,
      duties.find(({ name }) => name === 'census'),
    ),
    days: config.CENSUS_DAYS,
    firstGameId: all.range?.[0] ?? null,
    lastGameId: all.range?.[1] ?? null,
    ids: all.ids,
    idsRead: all.read,
    idsLeft,
    coverage: all.share,
    lastDayCoverage: day.share,
    games: totals.games,
    keptGames: disk.matches,
    lagSeconds: totals.newestAt && Math.max(0, Math.round((Date.now() - +totals.newestAt) / 1000)),
    calls,
    diskBytes: disk.liveBytes + disk.deadBytes,
    maxDiskBytes: maxBytes(config),
    databaseBytes: size.rows[0]!.bytes,
    prunedBefore: prunedBefore > 0 ? new Date(prunedBefore).toISOString() : null,
  };
}

/** The duty's state, in the census's own words. */
function stateOf(config: Config, duty: DutyState | undefined): Pick<Census, 'state' | 'reason'> {
  const named = (Object.keys(CENSUS_STATES) as Census['state'][]).find(
    (state) => CENSUS_STATES[state] === duty?.reason,
  );
  const usual = {
    working: 'reading',
    idle: 'caught_up',
    paused: 'paused',
    failing: 'failing',
  } as const;
  const state = censusIsOn(config) ? (named ?? usual[duty?.state ?? 'failing']) : 'off';
  return { state, reason: (state !== 'off' && duty?.reason) || CENSUS_STATES[state] };
}

interface Count {
  range: Range | null;
  ids: number;
  read: number;
  share: number | null;
}

async function countSince(
  services: Services,
  survey: Survey | undefined,
  at: number,
): Promise<Count> {
  const range = survey && (await idsSince(services, survey, at));
  if (!range || range[0] > range[1]) return { range: null, ids: 0, read: 0, share: null };
  const ids = range[1] - range[0] + 1;
  const read = await countRead(services.store.db, range);
  return { range, ids, read, share: read / ids };
}
