import { runMigrations } from '@restat/db';
import { DAY_MS, lastDays, sumOf } from '@restat/stats';
import { sharedServices } from '@restat/work/fixture';
import { sql } from 'kysely';
import { beforeEach, expect, it } from 'vitest';
import { figuresFeature } from '../figures-feature.ts';
import { readRollups, rebuild, storeLobbies, trueGames } from '../figures.fixture.ts';
import { loadCharacterSums } from './character-days.ts';
import { freezeRollups, frozenBefore } from './freeze-rollups.ts';

const services = sharedServices([figuresFeature], { simulator: { crowd: { rankedShare: 1 } } });
const run = (text) => sql.raw(text).execute(services.store.db);
const daysAgo = (days) => new Date(Date.now() - days * DAY_MS);
const gamesOf = (days) => trueGames(services.sim, days * DAY_MS, 4);
const freeze = (days) => freezeRollups(services.store.db, daysAgo(days));
const deleteRows = () => run('truncate matches, participants');

const peopleIn = (games) =>
  games.flatMap(({ participants }) => participants.filter(({ bot }) => !bot)).length;

async function counted() {
  const sums = await loadCharacterSums(services.store.db, { mode: 'ranked', ...lastDays(30) });
  return sumOf(sums, ({ games }) => games);
}

beforeEach(async () => {
  await run('drop schema public cascade; create schema public');
  await runMigrations(services.store.db);
});

it('never moves the watermark back', async () => {
  const at = daysAgo(20);
  for (const before of [at, new Date(0)]) await freezeRollups(services.store.db, before);
  expect(await frozenBefore(services.store.db)).toBe(at.getTime());
});

it("keeps the figures of the census's frozen games when their rows go, come again and are rebuilt", async () => {
  const [old, recent] = [gamesOf(25), gamesOf(2)];
  await storeLobbies(services, old, 'named');
  await freeze(20);
  await deleteRows();
  await storeLobbies(services, recent, 'named');
  const kept = await readRollups(services);
  expect(await counted()).toBe(peopleIn([...old, ...recent]));

  await storeLobbies(services, old.slice(0, 1));
  await storeLobbies(services, old.slice(1, 2), 'named');
  expect(await readRollups(services)).toEqual(kept);
  await rebuild(services);
  expect(await readRollups(services)).toEqual(kept);
});

it('counts a game before the watermark once, if the census had not read it', async () => {
  await freeze(20);
  const [opened, ...others] = gamesOf(25);
  await storeLobbies(services, [opened]);
  expect(await counted()).toBe(peopleIn([opened]));
  await storeLobbies(services, [opened, ...others], 'named');
  expect(await counted()).toBe(peopleIn([opened, ...others]));

  const kept = await readRollups(services);
  expect(kept[1].length).toBeGreaterThan(0);
  await deleteRows();
  await storeLobbies(services, [opened, ...others], 'named');
  await rebuild(services);
  expect(await readRollups(services)).toEqual(kept);
});

it('keeps frozen what 0.2.0 had frozen, though the census never read it', async () => {
  await run('drop schema public cascade; create schema public');
  await runMigrations(services.store.db, '0007-erased-players');
  await run(`update rollup_watermark set frozen_before = '${daysAgo(20).toISOString()}'`);
  await runMigrations(services.store.db);
  await freeze(10);

  const [frozen, later] = [gamesOf(25), gamesOf(15)];
  await storeLobbies(services, [...frozen, ...later]);
  expect(await counted()).toBe(peopleIn(later));
  await rebuild(services);
  expect(await counted()).toBe(peopleIn(later));
});
