import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { keptRow } from '@restat/eternal-return';
import { figuresFeature } from '@restat/figures';
import { matchesFeature } from '@restat/matches';
import { flushWaiting, readLobby, saveLobby } from '@restat/renewals';
import { repositoryPath } from '@restat/testing';
import { ownServices } from '@restat/work/fixture';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { duckdb, newFolder, rowsIn } from './duckdb.fixture.ts';
import { exportDay } from './export-day.ts';
import { listMatches } from './read-matches.ts';

const RECORDED = repositoryPath('../shared/eternal-return/recorded');
const lobbies = readdirSync(join(RECORDED, 'games')).map(
  (name) => JSON.parse(readFileSync(join(RECORDED, 'games', name), 'utf8')).userGames,
);

async function exported(matches) {
  const services = await ownServices([matchesFeature, figuresFeature]);
  const { db } = services.store;
  for (const rows of matches)
    await saveLobby(services.store, readLobby(rows[0].gameId, rows, true));
  await flushWaiting(services);
  const folder = await newFolder();
  for (const day of new Set(
    matches.map(([row]) => new Date(row.startDtm).toISOString().slice(0, 10)),
  ))
    for await (const rows of exportDay(db, folder, day, await listMatches(db, day)))
      expect(rows).toBeGreaterThan(0);
  return folder;
}

it('exports every key of the real rows but the names', async () => {
  const rows = await rowsIn(await exported(lobbies));
  const games = rows.map(
    ({ started_at: _at, game_mode: _mode, whole_match: _whole, ...row }) => row,
  );
  expect(games).toHaveLength(lobbies.flat().length);
  expect(games).toEqual(
    expect.arrayContaining(lobbies.flat().map((row) => JSON.parse(keptRow(row)))),
  );
  for (const { nickname } of lobbies.flat().filter((row) => !row.mlbot))
    expect(JSON.stringify(rows)).not.toContain(`"${nickname}"`);
});

it('takes at most 300 bytes for a row like the real ones', { timeout: 120_000 }, async () => {
  // Too few rows were recorded to fill a file, and copies would compress too well. So each value is
  // drawn from any recorded row, and those that vary widely are moved by up to a fifth.
  const real = lobbies.flat().filter((row) => !row.mlbot);
  const keys = [...new Set(real.flatMap(Object.keys))];
  const varied = keys.filter((key) => new Set(real.map((row) => row[key])).size > real.length / 2);
  const [random] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed: 1, numRuns: 1 });
  const below = (limit) => random.next().value % limit;
  function draw(key) {
    const value = real[below(real.length)][key];
    if (!Number.isInteger(value) || !varied.includes(key)) return value;
    return Math.round((value * (800 + below(400))) / 1000);
  }
  const matches = Array.from({ length: 200 }, (_, index) =>
    Array.from({ length: 24 }, (_, seat) => ({
      ...Object.fromEntries(keys.map((key) => [key, draw(key)])),
      ...{ gameId: index + 1, startDtm: real[0].startDtm, nickname: `Seat${seat}` },
    })),
  );
  const folder = await exported(matches);
  const bytes = readdirSync(folder).reduce(
    (sum, name) => sum + statSync(join(folder, name)).size,
    0,
  );
  expect(await duckdb(`select count(*) as n from '${folder}/*.parquet'`)).toEqual([{ n: 4800n }]);
  expect(bytes / 4800).toBeLessThanOrEqual(300);
});
