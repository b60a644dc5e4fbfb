import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { archivesFeature, exportDay, listMatches } from '@restat/archives';
import { duckdb, newFolder, rowsIn } from '@restat/archives/fixture';
import { censusFeature } from '@restat/census';
import { erase, finishScrubbing } from '@restat/erasure';
import { keptRow } from '@restat/eternal-return';
import { flushWaiting, readLobby, saveLobby } from '@restat/renewals';
import { DAY_MS, dayOf } from '@restat/stats';
import { repositoryPath } from '@restat/testing';
import { ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { FEATURES } from './features.ts';

const DAYS = [3, 2].map((ago) => dayOf(Date.now() - ago * DAY_MS));

/** A site whose census has read two days of about 20 matches. */
async function site(env = {}) {
  const services = await ownServices(FEATURES, { env, simulator: { crowd: { idsPerDay: 20 } } });
  const { sim, store } = services;
  const from = Date.parse(DAYS[0]);
  const lobbies = [...sim.truth.games(sim.truth.idAt(from), sim.truth.idAt(from + 2 * DAY_MS))].map(
    ({ gameId }) => JSON.parse(String(sim.lobbyBody(gameId))).userGames,
  );
  for (const rows of lobbies)
    await saveLobby(store, { ...readLobby(rows[0].gameId, rows, true), census: 'nameless' });
  await flushWaiting(services);
  async function exportTo(folder) {
    let rows = 0;
    for (const day of DAYS)
      for await (const more of exportDay(store.db, folder, day, await listMatches(store.db, day)))
        rows += more;
    return rows;
  }
  return { services, lobbies, exportTo };
}

const gamesRows = async (folder) =>
  (await rowsIn(folder)).map(({ started_at: _a, game_mode: _m, whole_match: _w, ...row }) => row);
const sorted = (rows) =>
  rows.map((row) => JSON.stringify(Object.entries(row).sort(), sortKeys)).sort();
const sortKeys = (_, value) =>
  value?.constructor === Object ? Object.entries(value).sort() : value;
const kept = (rows) => sorted(rows.map((row) => JSON.parse(keptRow(row))));

it('exports each row once, with no name and nobody erased, and answers the documented queries', async () => {
  const { services, lobbies, exportTo } = await site();
  const { nickname } = lobbies[0].find((row) => !row.mlbot);
  const others = lobbies.flat().filter((row) => row.nickname !== nickname);
  await erase(services, nickname);
  const [hidden, scrubbed] = [await newFolder(), await newFolder()];
  await exportTo(hidden);
  await finishScrubbing(services);
  expect([await exportTo(scrubbed), await exportTo(scrubbed)]).toEqual([others.length, 0]);
  for (const folder of [hidden, scrubbed])
    expect(sorted(await gamesRows(folder))).toEqual(kept(others));
  expect(Object.keys((await rowsIn(scrubbed))[0]).join()).not.toMatch(
    /nickname|user(Num|Code|Id)/i,
  );

  const [view, ...queries] = readFileSync(repositoryPath('docs/export.md'), 'utf8')
    .match(/(?<=```sql\n)[^`]+/g)
    .map((text) => text.replace("'matches/", `'${scrubbed}/`));
  const [picks, weapons, hours] = await Promise.all(queries.map((query) => duckdb(view + query)));
  const ranked = others.filter((row) => row.matchingMode === 3 && !row.mlbot);
  const gamesWith = (fits) => BigInt(ranked.filter(fits).length);
  expect([picks.length, queries.length]).toEqual([20, 3]);
  for (const { characterNum, bestWeapon, games } of picks)
    expect(games).toBe(
      gamesWith((row) => row.characterNum === characterNum && row.bestWeapon === bestWeapon),
    );
  expect(weapons.length).toBeGreaterThan(10);
  for (const { characterNum, item, games } of weapons)
    expect(games).toBe(
      gamesWith((row) => row.characterNum === characterNum && row.equipment[0] === item),
    );
  expect(hours.reduce((sum, { matches }) => sum + Number(matches), 0)).toBe(
    new Set(ranked.map(({ gameId }) => gameId)).size,
  );
});

it('lets the census delete no match before it is archived, and says what holds that up', async () => {
  const folder = await newFolder();
  const { services, lobbies } = await site({
    ARCHIVE: 'on',
    ARCHIVE_DIR: folder,
    CENSUS_MAX_GB: '0.001',
  });
  const storedIds = async () =>
    (await services.store.db.selectFrom('matches').select('game_id').execute()).map(
      (one) => one.game_id,
    );
  const obstacle = join(folder, `${DAYS[0]}-1.parquet`);
  writeFileSync(obstacle, 'not Parquet');
  const runner = await services.startDuties([censusFeature, archivesFeature]);
  const duty = (name) => runner.states().find((one) => one.name === name);
  await expect
    .poll(() => [duty('archive'), duty('census-disk')], { timeout: 20_000 })
    .toMatchObject([
      { state: 'failing', reason: expect.stringContaining(`Cannot read ${obstacle}`) },
      { state: 'paused', reason: `Waiting until ${DAYS[0]} has been archived.` },
    ]);
  expect(await storedIds()).toHaveLength(lobbies.length);

  rmSync(obstacle);
  await expect.poll(() => duty('census-disk').state, { timeout: 40_000 }).toBe('idle');
  const left = await storedIds();
  expect(left.length).toBeLessThan(lobbies.length);
  const deleted = ({ gameId }) => !left.includes(gameId);
  expect(sorted((await gamesRows(folder)).filter(deleted))).toEqual(
    kept(lobbies.flat().filter(deleted)),
  );
  expect(readdirSync(folder).every((name) => name.endsWith('.parquet'))).toBe(true);
}, 90_000);
