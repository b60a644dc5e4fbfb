import { keys } from '@restat/db';
import { jobId } from '@restat/work';
import { it } from 'vitest';
import { hoursAgo, ownCensus } from './census.fixture.ts';
import { recount } from './recount.fixture.ts';

const SLOW = { timeout: 60_000, interval: 100 };
const DONE = { state: 'caught_up', coverage: 1 };
const gameCalls = ({ sim }) => sim.calls.filter(({ kind }) => kind === 'game');

async function expectTrueCounts(test, census) {
  const { stored, truth } = await recount(census);
  test.expect(Object.keys(truth).length).toBeGreaterThan(20);
  test.expect(stored).toEqual(truth);
}

it.concurrent(
  'reads past ids that always fail, names one, and reads them once they work',
  async (test) => {
    const census = await ownCensus(test);
    const { sim } = census;
    // Whatever the scout asks for first is among them.
    const [from, to] = [7, 0].map((hours) => sim.truth.idAt(+hoursAgo(hours)));
    const bad = [...sim.truth.games(from, to)]
      .map(({ gameId }) => gameId)
      .filter((id) => id % 6 === 0);
    for (const gameId of bad) sim.fail({ kind: 'game', gameId, fault: 'http500', times: Infinity });
    await census.start();
    await census.reaches({
      state: 'caught_up',
      reason: test.expect.stringMatching(/^Game \d+ and \d+ more could not be read.*500/),
    });
    const { ids, idsLeft, firstGameId, lastGameId } = await census.status();
    test.expect(ids).toBeGreaterThan(80);
    test.expect(idsLeft).toBe(bad.filter((id) => firstGameId <= id && id <= lastGameId).length);

    sim.clearFaults();
    await census.reaches(DONE);
    await expectTrueCounts(test, census);
  },
);

it.concurrent(
  'is paused with the queue, failing while all its calls fail, and then goes on',
  async (test) => {
    const census = await ownCensus(test, { ER_API_RPS: '30', CENSUS_DAYS: '0.5' });
    const { sim, queue } = census;
    await census.start();
    await census.reaches({ lastGameId: test.expect.any(Number) });
    await queue.pause();
    await census.reaches({ state: 'paused', reason: 'The queue is paused.' });

    sim.fail({ kind: 'game', fault: 'http500', times: Infinity });
    await queue.resume();
    await census.reaches({ state: 'failing', reason: test.expect.stringContaining('500') });
    await queue.listen({ onError() {} });
    sim.addPlayer('Clicker');
    const click = await queue.request(jobId('lookup', 'Clicker'), {
      lane: 'click',
      timeoutMs: 20_000,
    });
    test.expect(click.outcome.status).toBe('renewed');

    sim.clearFaults();
    await census.reaches(DONE);
    await expectTrueCounts(test, census);
  },
);

it.concurrent('leaves a game unread while it is not over or a row cannot be read', async (test) => {
  const census = await ownCensus(test);
  const { sim, store } = census;
  const [unfinished] = sim
    .addPlayer('Slow')
    .play(1, { startedAt: hoursAgo(0.9), inProgress: true });
  const [unreadable] = sim
    .addPlayer('Odd')
    .play(1, { startedAt: hoursAgo(2), row: { characterNum: 'new' } });
  await census.start();
  await census.reaches({
    idsLeft: 2,
    reason: test.expect.stringContaining('and 1 more could not be read'),
  });
  const stored = store.db
    .selectFrom('matches')
    .select('game_id')
    .where('game_id', 'in', [unfinished, unreadable]);
  test.expect(await stored.execute()).toEqual([]);

  sim.finishGame(unfinished);
  await census.reaches({
    idsLeft: 1,
    reason: test.expect.stringMatching(`^Game ${unreadable} .*a row cannot be read`),
  });
  test.expect((await census.status()).coverage).toBeLessThan(1);
  await expectTrueCounts(test, census);
});

it.concurrent(
  'counts a game that is published late, and asks little while the ids stand still',
  async (test) => {
    const census = await ownCensus(
      test,
      {},
      { maintenance: [{ from: hoursAgo(1), to: hoursAgo(-9) }] },
    );
    const { sim } = census;
    await census.start();
    await census.reaches(DONE);
    const [before, from] = [await census.status(), gameCalls(census).length];
    const [late] = sim.addPlayer('Late').play(1, { startedAt: hoursAgo(5.5) });
    test.expect(late).toBeLessThan(before.lastGameId);

    await census.reaches({ ...DONE, games: before.games + 1 });
    await expectTrueCounts(test, census);
    const probes = gameCalls(census)
      .slice(from)
      .filter(({ gameId }) => gameId > before.lastGameId);
    test.expect(probes.length).toBeGreaterThan(2);
    test.expect((probes.at(-1).at - probes[0].at) / (probes.length - 1)).toBeGreaterThan(1500);
  },
);

it.concurrent('goes on while the flush cannot store one old entry', async (test) => {
  const census = await ownCensus(test);
  const { redis, pending } = census.store;
  const multi = redis.multi();
  pending.queueAdd(multi, { group: '1', id: 'bad', summary: 'not JSON', body: '' });
  await multi.hset(`${keys.pending}:since`, 'pending', 1).exec();
  test.expect((await pending.stats()).oldestAgeMs).toBeGreaterThan(60_000);
  await census.start();
  await census.reaches(DONE);
  test.expect((await pending.stats()).oldestAgeMs).toBeGreaterThan(60_000);
});

it.concurrent('lets a click go before the ids that wait', async (test) => {
  const census = await ownCensus(test, { ER_API_RPS: '20' }, { idsPerDay: 2000 });
  const { sim, queue } = census;
  const waiting = async () => (await queue.stats()).lanes.at(-1).depth;
  await census.start();
  await test.expect.poll(waiting, SLOW).toBeGreaterThan(20);
  await queue.pause();
  await test.expect.poll(async () => (await queue.stats()).running, SLOW).toBe(0);
  await queue.push(jobId('lookup', 'Clicker'), { lane: 'click' });
  const from = sim.calls.length;
  await queue.resume();
  const place = () => sim.calls.slice(from).findIndex(({ nickname }) => nickname === 'Clicker');
  await test.expect.poll(place, SLOW).toBeGreaterThanOrEqual(0);
  // It has the first slot, but on a busy machine the next few calls can overtake its own.
  test.expect(place()).toBeLessThan(5);
});

it.concurrent('counts every game that it reads while it deletes older ones', async (test) => {
  const census = await ownCensus(test, { CENSUS_MAX_GB: '0.003', CENSUS_DAYS: '1' });
  await census.start();
  await census.reaches({ prunedBefore: test.expect.any(String) });
  // As if it had been under way when the rollups before it were frozen.
  const { firstGameId, prunedBefore } = await census.status();
  const [old] = census.sim.truth.games(firstGameId - 30, firstGameId);
  test.expect(old.startMs).toBeLessThan(Date.parse(prunedBefore));
  await census.queue.push(jobId('census', old.gameId), { lane: 'census' });
  await test.expect.poll(async () => (await recount(census)).read.has(old.gameId), SLOW).toBe(true);
  await expectTrueCounts(test, census);
  const { games, keptGames } = await census.status();
  test.expect(keptGames).toBeLessThan(games);
});
