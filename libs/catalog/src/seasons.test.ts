import { readDocument, toColumns } from '@restat/db';
import { readGame } from '@restat/eternal-return';
import { DAY_MS, MINUTE_MS, seasonAt } from '@restat/stats';
import { IDLE, jobId } from '@restat/work';
import { eventually, sharedServices } from '@restat/work/fixture';
import { beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest';
import { catalogFeature } from './catalog-feature.ts';
import { fetchSeasons, newSeasonDuty } from './seasons.ts';

/** While the simulator's clock is a season behind, its table lacks the season in progress. */
let lagMs = 0;
const SEASON_MS = 91 * DAY_MS;

/** The job without its names, which take long to make. */
const catalog = {
  ...catalogFeature.jobs.catalog,
  run: async (work) => void (await fetchSeasons(work)),
};

const services = sharedServices([{ jobs: { catalog } }], {
  env: { PERIODIC_RENEWAL: 'on' },
  simulator: { now: () => Date.now() - lagMs },
});
const fetchTable = () => services.request(jobId('catalog'));
const table = () => readDocument(services.store.db, 'seasons');
const current = async () => seasonAt(await table(), new Date().toISOString());
const tableCalls = () => services.sim.calls.filter(({ kind }) => kind === 'data').length;

let lastGameId = 0;

/** Stores the rows of one ranked game. Resolves to when it began. */
async function storeGame(seasonId, rows = 1) {
  const { game } = readGame({
    gameId: ++lastGameId,
    startDtm: new Date(Date.now() - 20 * MINUTE_MS).toISOString(),
    seasonId,
    matchingMode: 3,
    characterNum: 1,
    gameRank: 1,
    playerKill: 0,
    playerAssistant: 0,
    damageToPlayer: 0,
  });
  const json = { equipment: '[]', choices: '[]', measures: '[]' };
  const record = { ...toColumns(game), ...json, tier: 0, cohort: 0, patch_major: 0, erased: false };
  const records = Array.from({ length: rows }, (_, seat) => ({ ...record, seat }));
  await services.store.db.insertInto('participants').values(records).execute();
  return game.startedAt;
}

/** The season that the stored table takes for the current one. */
let last;

beforeAll(() => void services.startWorker());
beforeEach(async () => {
  await services.idle();
  for (const name of ['documents', 'participants'])
    await services.store.db.deleteFrom(name).execute();
  lagMs = SEASON_MS;
  services.sim.behaviour.currentSeasonFlag = 'current';
  await fetchTable();
  last = await current();
});

it('begins a season that the table lacks, and keeps it until the table has caught up', async () => {
  const events = [];
  const subscription = await services.store.events.subscribe({
    onMessage: (event) => events.push(event),
  });
  onTestFinished(subscription.close);
  const id = last.id + 2;
  const startsAt = await storeGame(id);
  await storeGame(id);
  await services.queue.pause();
  const duty = newSeasonDuty(services);
  await duty.step();
  const begun = { id, number: last.number + 1, preseason: false, startsAt, provisional: true };
  expect(await current()).toMatchObject(begun);
  await eventually(() => events).toEqual([{ documents: true }]);

  const calls = tableCalls();
  await services.queue.resume();
  await services.idle();
  expect(tableCalls()).toBe(calls + 1);
  expect(await current()).toMatchObject(begun);
  expect(await duty.step()).toEqual(IDLE);

  lagMs = 0;
  await fetchTable();
  expect(await current()).toMatchObject({ id, number: begun.number });
  expect(await current()).not.toHaveProperty('provisional');
});

it('begins a season that the table lists with a later start', async () => {
  lagMs = 0;
  services.sim.behaviour.currentSeasonFlag = 'preSeason';
  await fetchTable();
  const listed = (await table()).at(-1);
  expect((await current()).id).toBe(listed.id - 1);

  const startsAt = await storeGame(listed.id);
  await storeGame(listed.id);
  await newSeasonDuty(services).step();
  expect(await current()).toEqual({ ...listed, startsAt, provisional: true });
  await fetchTable();
  expect(await current()).toEqual({ ...listed, startsAt, provisional: true });
});

it('only fetches the table for a single game, once, however many rows it has', async () => {
  await storeGame(last.id + 2, 24);
  const [duty, calls] = [newSeasonDuty(services), tableCalls()];
  await duty.step();
  await services.idle();
  expect(await duty.step()).toEqual(IDLE);
  expect([await current(), tableCalls()]).toEqual([last, calls + 1]);
});

it('believes a single game if the table agrees by now', async () => {
  lagMs = 0;
  await storeGame(last.id + 2);
  await newSeasonDuty(services).step();
  await services.idle();
  expect((await current()).id).toBe(last.id + 2);
});

it('does nothing for rows of an absurd season, which hide no real one', async () => {
  for (const seasonId of [9999, 9999, 9999]) await storeGame(seasonId);
  const duty = newSeasonDuty(services);
  expect(await duty.step()).toEqual(IDLE);
  expect(await current()).toEqual(last);

  for (const ahead of [4, 2, 2]) await storeGame(last.id + ahead);
  await duty.step();
  expect((await current()).id).toBe(last.id + 2);
});

it('looks for a new season every few seconds', () => {
  expect(catalogFeature.duties.seasons(services).everyMs).toBeLessThanOrEqual(5000);
});
