import { readGame } from '@restat/eternal-return';
import { FEATURES } from '@restat/features';
import { rebuildProgress, startRebuild, stepRebuild } from '@restat/figures';
import { addArrival, emptyMatch } from '@restat/matches';
import { jobId, rollupsOf } from '@restat/work';
import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { essentials, sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const stack = sharedStack();
let made = 0;
const addPlayer = (options) => stack.sim.addPlayer(`Player${made++}`, options);
const rowsOf = async (query) => (await query.execute(stack.store.db)).rows;
const page = async (gameId) => (await stack.site.get(`/api/games/${gameId}`)).body;
const open = async (gameId) => (await stack.site.post(`/api/games/${gameId}/renew`)).body;
const seats = ({ teams }) => teams.flatMap(({ players }) => players);
const counted = async (query = '') => (await stack.site.get(`/api/characters?${query}`)).body.games;

async function renew({ nickname }) {
  await stack.site.renew(nickname);
  await stack.flushed();
}

async function wireRows(gameId) {
  const reply = await fetch(`${stack.sim.url}/v1/games/${gameId}`, {
    headers: { 'x-api-key': 'test' },
  });
  return (await reply.json()).userGames;
}

it('stores a row once, whole, whether it came in a list, in its lobby or in both', async () => {
  const [first, second] = [addPlayer(), addPlayer()];
  const [gameId] = first.play(1, { with: [second], mode: 'ranked' });
  await renew(first);
  await open(gameId);
  await renew(second);

  const wires = await wireRows(gameId);
  await expect.poll(counted, { timeout: 5000 }).toBe(wires.length);
  const kept = await rowsOf(sql`
    select nickname, archived_row(keys, archive, seat) as raw
    from participants join matches using (game_id) join key_lists on id = key_list where game_id = ${gameId}`);
  expect(kept).toHaveLength(wires.length);
  for (const wire of wires) {
    const { raw } = kept.find(({ nickname }) => nickname === wire.nickname);
    expect(wire).toMatchObject(raw);
    const dropped = Object.keys(wire).filter((key) => !(key in raw));
    expect(
      dropped.filter((key) => !/^(nickname|userCode|killerUserNum|killDetail)/.test(key)),
    ).toEqual([]);
  }
  expect(await rowsOf(sql`select from player_games where game_id = ${gameId}`)).toHaveLength(2);
});

it('makes the same match of lists and lobbies in any order, however often each comes', async () => {
  const [gameId] = addPlayer().play(1, { bots: 6, botsHaveRows: true });
  const rows = (await wireRows(gameId)).map((row) => ({ game: readGame(row).game, row }));
  const named = rows.map((arrived) => ({ ...arrived, nickname: arrived.row.nickname }));
  const arrivals = [
    ...[0, 1, 5].map((seat) => ({ gameId, playerId: seat + 1, rows: [rows[seat]] })),
    { gameId, rows: named.slice(9), lobby: { fetchedAt: 1, final: false, people: 18 } },
    { gameId, rows: named, lobby: { fetchedAt: 2, final: true, people: 18 } },
    { gameId, rows: [], missedAt: 3 },
  ];
  function matchOf(order) {
    const match = emptyMatch(gameId);
    for (const arrival of order) addArrival(match, arrival);
    match.participants.sort(
      (a, b) => a.nickname.localeCompare(b.nickname) || a.game.damage - b.game.damage,
    );
    return JSON.stringify(match);
  }
  const orders = fc.shuffledSubarray([...arrivals, ...arrivals], {
    minLength: 2 * arrivals.length,
  });
  expect(JSON.parse(matchOf(arrivals)).participants).toHaveLength(rows.length);
  fc.assert(
    fc.property(orders, (order) => matchOf(order) === matchOf(arrivals)),
    { seed: 1, numRuns: 50 },
  );
});

describe('a game page', () => {
  it('places a team by those who stayed, and knows Union and a bare mmrGain', async () => {
    const player = addPlayer({ rp: 3000 });
    const [left] = player.play(1, { placement: 5, row: { giveUp: 1, gameRank: 4 } });
    player.play(1, { mode: 'union' });
    player.play(1, { mode: 'ranked', row: { mmrBefore: undefined, mmrGain: -17 } });
    await renew(player);
    await open(left);
    const team = (await page(left)).teams.find(({ players }) =>
      players.some(({ gaveUp }) => gaveUp),
    );
    expect([team.placement, team.players.map(({ placement }) => placement).sort()]).toEqual([
      5,
      [4, 5, 5],
    ]);
    expect(await stack.site.games(player.nickname)).toMatchObject([
      { rpChange: -17 },
      { mode: 'union' },
      {},
    ]);
  });

  it.each([{}, { bots: 6, botsHaveRows: false }])(
    'says that a row is missing until it comes, with %o',
    async (options) => {
      const [late, mate] = [addPlayer(), addPlayer()];
      const [gameId] = late.play(1, { with: [mate], late: true, ...options });
      await renew(mate);
      expect(await open(gameId)).toMatchObject({ final: false });
      expect(await page(gameId)).toMatchObject({ missingPlayers: 1, inProgress: false });
      late.publishLateRows();
      expect(await open(gameId)).toMatchObject({ final: true });
      expect(await page(gameId)).toMatchObject({ missingPlayers: 0 });
    },
  );

  it('is fetched again after a wipe of Redis', async () => {
    const player = addPlayer();
    const [gameId] = player.play(1, { inProgress: true, placement: 8 });
    await renew(player);
    await open(gameId);
    await stack.flushed();
    expect(await page(gameId)).toMatchObject({ inProgress: true });
    stack.sim.finishGame(gameId);
    await stack.store.redis.flushall();
    await until('the game is final', async () => (await page(gameId)).final);
    expect(seats(await page(gameId))).toHaveLength((await wireRows(gameId)).length);
  });

  it("does not link an opponent's name once it is somebody else's", async () => {
    const [player, opponent] = [addPlayer(), addPlayer()];
    const { nickname } = opponent;
    const [gameId] = player.play(1, { against: [opponent] });
    await renew(player);
    await open(gameId);
    opponent.rename(`Gone${made}`);
    await renew(stack.sim.addPlayer(nickname, { games: 1 }));
    expect(seats(await page(gameId)).filter((seat) => seat.nicknameReassigned)).toMatchObject([
      { nickname },
    ]);
  });
});

describe("a game that a player's list left out", () => {
  async function historyWithHole() {
    const [player, mate] = [addPlayer({ games: 2 }), addPlayer()];
    const [gameId] = player.play(1, { with: [mate], late: true });
    for (const count of [6, 5]) {
      player.play(count);
      await renew(player);
    }
    player.publishLateRows();
    await renew(player);
    expect(await stack.site.games(player.nickname)).toHaveLength(13);
    return { player, mate, gameId };
  }

  it('is found by a second look', async () => {
    const { player } = await historyWithHole();
    const [{ id }] = await rowsOf(sql`select id from players where nickname = ${player.nickname}`);
    await stack.services.queue.push(jobId('recheck', id), { lane: 'import' });
    await stack.idle();
    expect(essentials(await stack.site.games(player.nickname))).toEqual(player.history());
  });

  it.each([true, false])(
    "is found through a teammate's game page, with user codes: %s",
    async (userCode) => {
      Object.assign(stack.sim.behaviour, { userCode });
      const { player, mate, gameId } = await historyWithHole();
      await renew(mate);
      await open(gameId);
      await stack.idle();
      expect(essentials(await stack.site.games(player.nickname))).toEqual(player.history());
      Object.assign(stack.sim.behaviour, { userCode: true });
    },
  );
});

describe('a rebuild', () => {
  const figures = async (player) => [
    (await stack.site.get(playerPath(player.nickname, '/summary'))).body,
    (await stack.site.get('/api/characters')).body,
  ];

  it('reads every figure from the kept rows, and goes on from where it was cut short', async () => {
    const player = addPlayer({ games: 15, rp: 4000 });
    await renew(player);
    const stored = () => rowsOf(sql`select * from participants order by game_id, seat`);
    const [rows, [summary]] = [await stored(), await figures(player)];
    await stack.running('scheduler')[0].stop();
    await sql`update participants set kills = 0, placement = 9; delete from packed_histories`.execute(
      stack.store.db,
    );

    await startRebuild(stack.store.db);
    await stepRebuild(stack.store.db, rollupsOf(FEATURES));
    expect(await stack.restat(['rebuild'])).toMatchObject({
      code: 0,
      output: expect.stringContaining('Going on'),
    });
    expect([await stored(), (await figures(player))[0]]).toEqual([rows, summary]);
    const ranked = rows.filter(({ mode, bot }) => mode === 'ranked' && !bot);
    await expect.poll(counted, { timeout: 5000 }).toBe(ranked.length);
  });

  it('brings changed tier lines to stored figures by itself', async () => {
    const [all, before] = [await counted(), await counted('tier=mythril')];
    expect(before).toBeLessThan(all);
    const lines = {
      bronze: [10, 1],
      silver: [20, 1],
      gold: [30, 1],
      platinum: [40, 1],
      diamond: [50, 1],
      meteorite: [60, 1],
      mythril: 70,
    };
    await stack.start('scheduler', { TIER_LINES: JSON.stringify({ [stack.sim.seasonId]: lines }) });
    await expect.poll(() => counted('tier=mythril'), { timeout: 20_000 }).toBeGreaterThan(before);
    await until('the rebuild is over', async () => !(await rebuildProgress(stack.store.db)));
  });
});
