import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR_MS } from '@restat/stats';
import { beforeAll, expect, it } from 'vitest';
import { censusDone, recount } from './census-truth.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const ago = (hours) => new Date(Date.now() - hours * HOUR_MS);
const stack = sharedStack({
  roles: ['api', 'worker'],
  env: {
    PERIODIC_RENEWAL: undefined,
    CENSUS: undefined,
    CENSUS_DAYS: '0.25',
    ER_API_RPS: '40',
    OPS_PORT: '0',
  },
  simulator: { crowd: { idsPerDay: 900, maintenance: [{ from: ago(2), to: ago(-9) }] } },
});
const gameCalls = (from = 0) => stack.sim.calls.slice(from).filter(({ kind }) => kind === 'game');
const status = async () => (await stack.site.get('/api/census')).body;

let unfinished, clicker;

beforeAll(async () => {
  const { sim } = stack;
  sim.addPlayer('Top', { games: 1, rp: 9000 });
  clicker = sim.addPlayer('Clicker');
  [unfinished] = sim.addPlayer('Slow').play(1, { startedAt: ago(0.7), inProgress: true });
  await stack.start('scheduler');
});

it('starts from the leaderboard, and lets a click go first', async () => {
  const { sim, site, services } = stack;
  const waiting = async () => (await services.queue.stats()).lanes.at(-1).depth;
  await until('the census has ids waiting', async () => (await waiting()) > 20);
  await services.queue.pause();
  await until('no job runs', async () => (await services.queue.stats()).running === 0);
  await site.renew(clicker.nickname, '?wait=0');
  const [from, ahead] = [sim.calls.length, await waiting()];
  await services.queue.resume();
  const place = () => sim.calls.slice(from).findIndex(({ nickname }) => nickname === 'Clicker');
  await until('the click is served', () => place() >= 0);
  // It has the first slot, but on a busy machine the next few calls can overtake its own.
  expect(place()).toBeLessThan(ahead / 2);
});

it('comes back for a game that was not over, and counts it once', async () => {
  const { sim, store, services } = stack;
  await until(
    'it has met the game',
    async () => (await services.queue.status(`census:${unfinished}`))?.state === 'done',
  );
  const matches = store.db.selectFrom('matches').select('final').where('game_id', '=', unfinished);
  expect(await matches.execute()).toEqual([]);
  sim.finishGame(unfinished);
  await censusDone(stack, unfinished + 1);
  expect(await matches.execute()).toEqual([{ final: true }]);
  const { stored, truth } = await recount(stack);
  expect(stored).toEqual(truth);
});

it('asks for one id now and then while the ids stand still', async () => {
  const from = stack.sim.calls.length;
  await sleep(2500);
  expect(gameCalls(from).length).toBeLessThanOrEqual(2);
});

it('shows its coverage, lag, disk and calls in the API, the metrics and the doctor', async () => {
  const [census, metrics, doctor] = await Promise.all([
    status(),
    fetch(`${stack.running('scheduler')[0].opsUrl}/metrics`).then((reply) => reply.text()),
    stack.restat(['doctor']),
  ]);
  const metric = (name) => Number(metrics.match(new RegExp(`^restat_${name}.* (.+)$`, 'm'))[1]);
  expect(census).toMatchObject({ state: 'caught_up', coverage: 1, maxDiskBytes: 1e10 });
  expect(Math.abs(census.calls - gameCalls().length)).toBeLessThan(10);
  expect(census.lagSeconds).toBeGreaterThan(0.7 * 3600 - 1);
  expect(metric('census_coverage_ratio')).toBe(1);
  expect(metric('census_lag_seconds')).toBeCloseTo(census.lagSeconds, -2);
  expect(metric('census_disk_bytes')).toBe(census.diskBytes);
  expect(metric('budget_spent.*lane="census"')).toBeGreaterThanOrEqual(census.idsRead);
  expect(doctor.output).toMatch(
    /ok {4}Census\n +Caught up.*\n +It has read 100\.0% .* min old\.\n +It takes [\d.]+ GB of 10 GB, and has spent \d+ calls/,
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
  expect(coverage / ((await status()).idsRead / ids)).toBeCloseTo(1, 0);
});
