import { censusDisk, censusShare } from '@restat/census';
import { recount } from '@restat/census/fixture';
import { censusSchema } from '@restat/contracts';
import { FEATURES } from '@restat/features';
import { startRebuild, stepRebuild } from '@restat/figures';
import { HOUR_MS } from '@restat/stats';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { beforeAll, expect, it } from 'vitest';
import { censusDone } from './census-truth.ts';
import { playerPath } from './site-client.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const ago = (hours) => new Date(Date.now() - hours * HOUR_MS);
const stack = sharedStack({
  roles: ['api', 'worker'],
  env: {
    PERIODIC_RENEWAL: undefined,
    CENSUS: undefined,
    CENSUS_DAYS: '2',
    ER_API_RPS: '200',
    OPS_PORT: '0',
  },
  simulator: { crowd: { idsPerDay: 120, maintenance: [{ from: ago(30), to: ago(24) }] } },
});
const rowsOf = async (query) => (await query.execute(stack.store.db)).rows;
const page = (gameId) => stack.site.get(`/api/games/${gameId}`);
const namesOn = async (gameId) =>
  (await page(gameId)).body.teams.flatMap(({ players }) =>
    players.flatMap((p) => p.nickname ?? []),
  );
const seatsIn = async (gameId) =>
  (await rowsOf(sql`select from participants where game_id = ${gameId}`)).length;
const trueSeats = (gameId) => stack.sim.truth.game(gameId).participants;

let ann, games, erased, status;

beforeAll(async () => {
  const { sim, site, store } = stack;
  const [mate, late] = [sim.addPlayer('Mate'), sim.addPlayer('Late')];
  ann = sim.addPlayer('Ann');
  const play = (player, hours, more) => player.play(1, { startedAt: ago(hours), ...more })[0];
  games = {
    unopened: play(ann, 45, { with: [mate] }),
    opened: play(ann, 44),
    late: play(late, 10),
  };
  await site.renew('Ann');
  games.unrenewed = play(ann, 5);

  const [game] = sim.truth.games(sim.truth.idAt(+ago(8)), games.unrenewed);
  erased = { gameId: game.gameId, nickname: game.participants.find(({ bot }) => !bot).nickname };
  await site.admin.call('DELETE', `/api/admin/players/${encodeURIComponent(erased.nickname)}`);

  sim.fail({ kind: 'game', fault: 'http500', times: 1 });
  await stack.start('scheduler');
  await until(
    'the census is under way',
    async () => (await site.get('/api/census')).body.idsRead > 50,
  );
  await stack.running('scheduler')[0].kill();
  // A wipe would leave the renewal that a stored lobby brought forward to its usual time.
  if ((await seatsIn(games.unrenewed)) > 0) {
    await stack.start('scheduler');
    await until("Ann's new game is in Postgres", async () => {
      return (await rowsOf(sql`select from player_seats`)).length === 3;
    });
    await stack.running('scheduler')[0].kill();
  }
  await store.redis.flushall();
  await stack.start('scheduler');
  status = await censusDone(stack);
}, 90_000);

it('reads every id of its days through gaps, maintenance, a restart and a wipe', async () => {
  const firstId = stack.sim.truth.idAt(+ago(48));
  expect(censusSchema.parse(status)).toMatchObject({ state: 'caught_up', coverage: 1 });
  expect(Math.abs(status.firstGameId - firstId)).toBeLessThan(15);
  const stored = await rowsOf(sql`select game_id from matches where final order by 1`);
  const played = [...stack.sim.truth.games(status.firstGameId, status.lastGameId + 1)];
  expect(stored.map(({ game_id }) => game_id)).toEqual(
    expect.arrayContaining(played.map(({ gameId }) => gameId)),
  );
  expect(stored.length - played.length).toBeLessThan(15);
  expect(status.games).toBe(stored.length);
  expect(await censusShare(stack.store.db, { from: ago(40), to: ago(2) })).toBe(1);
  expect(await censusShare(stack.store.db, { from: ago(96), to: ago(2) })).toBeCloseTo(0.5, 1);
});

it('shows its coverage, lag, disk and calls in the API, the metrics and the doctor', async () => {
  const [census, metrics, doctor] = await Promise.all([
    censusDone(stack),
    fetch(`${stack.running('scheduler')[0].opsUrl}/metrics`).then((reply) => reply.text()),
    stack.restat(['doctor']),
  ]);
  const metric = (name) => Number(metrics.match(new RegExp(`^restat_${name}.* (.+)$`, 'm'))[1]);
  expect(census).toMatchObject({ maxDiskBytes: 1e10, keptGames: census.games });
  expect(census.databaseBytes).toBeGreaterThan(census.diskBytes);
  expect(metric('census_coverage_ratio')).toBe(1);
  expect(metric('census_lag_seconds')).toBeCloseTo(census.lagSeconds, -2);
  expect(metric('census_disk_bytes')).toBe(census.diskBytes);
  expect(metric('budget_spent.*lane="census"')).toBeGreaterThan(0);
  expect(doctor.output).toMatch(
    /ok {4}Census\n +(Caught up|Reading).*\n +It has read 100\.0% .* min old\.\n +It takes [\d.]+ GB of 10 GB, and has spent \d+ calls/,
  );
});

it("gives the tier list the share of its period's games", async () => {
  const { coverage } = (await stack.site.get('/api/characters?days=7')).body;
  const periodStart = Date.parse(
    ago(6 * 24)
      .toISOString()
      .slice(0, 10),
  );
  const ids = stack.sim.truth.idAt() - stack.sim.truth.idAt(periodStart);
  expect(coverage / (status.idsRead / ids)).toBeCloseTo(1, 0);
});

it('counts each person once, and an erased one not at all', async () => {
  const theirs = await rowsOf(sql`select game_id, nickname from participants where erased`);
  expect(theirs).toContainEqual({ game_id: erased.gameId, nickname: null });
  const { stored, truth } = await recount(stack, { erased: [erased.nickname] });
  expect(stored).toEqual(truth);
});

it('names nobody in a match of strangers, and has no page for it', async () => {
  const named = await rowsOf(sql`
    select distinct game_id from participants
    where coalesce(nickname, nickname_hash, user_code_hash) is not null order by 1`);
  expect(named.map(({ game_id }) => game_id)).toEqual([
    games.unopened,
    games.opened,
    games.unrenewed,
  ]);
  const [{ archive }] = await rowsOf(
    sql`select archive::text from matches where game_id = ${games.late}`,
  );
  expect(trueSeats(games.late).filter(({ nickname }) => archive.includes(`"${nickname}"`))).toEqual(
    [],
  );
  expect((await page(games.late)).status).toBe(404);
  expect((await stack.site.post(`/api/games/${games.late}/renew`)).status).toBe(404);
});

it("knows a stored player's teammates, and renews them, without anyone opening a game", async () => {
  await until('Ann has her new game', async () => (await stack.site.games('Ann')).length === 3);
  const { teammates } = (await stack.site.get(playerPath('Ann', '/teammates'))).body;
  expect(teammates.map(({ nickname }) => nickname)).toContain('Mate');
  expect((await page(games.opened)).body).toMatchObject({ fetched: true, final: true });
});

it('finds the seat of a player who is looked up later, and names the rest when the page is opened', async () => {
  await stack.site.renew('Late');
  await stack.flushed();
  expect(await seatsIn(games.late)).toBe(trueSeats(games.late).length);
  expect((await page(games.late)).body.fetched).toBe(false);
  expect(await namesOn(games.late)).toEqual(['Late']);

  expect((await stack.site.post(`/api/games/${games.late}/renew`)).body.status).toBe('renewed');
  expect((await page(games.late)).body.fetched).toBe(true);
  await stack.flushed();
  expect(await namesOn(games.late)).toHaveLength(trueSeats(games.late).length);
});

it('deletes its oldest rows at CENSUS_MAX_GB, but no rollup, stored team or opened lobby', async () => {
  const before = await censusDisk(stack.store.db);
  await stack.running('scheduler')[0].kill();
  await stack.store.redis.flushall();
  const capBytes = before.liveBytes / 2;
  await stack.start('scheduler', { CENSUS_MAX_GB: String(capBytes / 1e9) });
  await until('it is under the cap', async () => {
    const { liveBytes, deadBytes } = await censusDisk(stack.store.db);
    return liveBytes + deadBytes < 0.9 * capBytes;
  });

  const left = await rowsOf(
    sql`select game_id from matches where game_id < ${stack.sim.truth.idAt(+ago(30))} order by 1`,
  );
  expect(left.map(({ game_id }) => game_id)).toEqual([games.unopened, games.opened]);
  expect(await seatsIn(games.opened)).toBe(trueSeats(games.opened).length);
  expect(await namesOn(games.unopened)).toHaveLength(3);
  expect(await stack.site.games('Ann')).toHaveLength(3);

  await stack.site.post(`/api/games/${games.unopened}/renew`);
  await stack.flushed();
  expect(await seatsIn(games.unopened)).toBe(trueSeats(games.unopened).length);
  await startRebuild(stack.store.db);
  while (await stepRebuild(stack.store.db, rollupsOf(FEATURES)));
  const { stored, truth } = await recount(stack, { erased: [erased.nickname] });
  expect(stored).toEqual(truth);
});
