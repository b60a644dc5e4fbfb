import { readDocument, writeDocument } from '@restat/db';
import { erase } from '@restat/erasure';
import { saveLeaderboard } from '@restat/leaderboards';
import { eventually } from '@restat/work/fixture';
import { beforeAll, expect, it } from 'vitest';
import { sharedApi } from '../api.fixture.ts';

const site = sharedApi({
  env: { CLIENT_RENEWS_PER_MINUTE: undefined, RENEW_COOLDOWN_SECONDS: undefined },
});
let seasonId, lastId;

const board = (query = '') => site.get(`/api/leaderboard?${query}`);
const renew = async (query) => (await site.post(`/api/leaderboard/renew?${query}`)).status;
const names = ({ players }) => players.map(({ nickname }) => nickname);
const boardCalls = () => site.sim.calls.filter(({ kind }) => kind === 'top').length;
const refresh = () => site.run('leaderboard');

beforeAll(async () => {
  const { sim } = site;
  [seasonId, lastId] = [sim.seasonId, sim.seasonId - 2];
  for (let count = 0; count < 320; count++)
    sim.addPlayer(`Asia${count}`, { rp: 9900 - count, server: 10 });
  const ann = sim.addPlayer('Ann', { rp: 8900, server: 13, pastSeasons: { [lastId]: 9100 } });
  sim.addPlayer('Joanna', { rp: 9000, server: 13 });
  sim.addPlayer('Retired', { server: 12, pastSeasons: { [lastId]: 9200 } });
  ann.play(1, { mode: 'ranked', row: { characterNum: 5 } });
  ann.play(2, { mode: 'ranked', row: { characterNum: 7 } });
  ann.play(3, { mode: 'normal', row: { characterNum: 9 } });
  await site.renew(ann);
  await refresh();
});

it('gives each server its own ranks, tiers and cut-offs', async () => {
  expect(await board('limit=1')).toMatchObject({
    seasonId,
    total: 322,
    players: [{ rank: 1, nickname: 'Asia0', rp: 9900, tier: { name: 'immortal' } }],
    cutoffs: expect.arrayContaining([{ tier: 'mythril', rp: 7600 }]),
  });
  const world = await board('offset=300');
  expect(world.players[0]).toMatchObject({ rank: 301, serverCode: 10, tier: { name: 'titan' } });
  expect(world.players.find(({ nickname }) => nickname === 'Joanna')).toMatchObject({
    serverCode: 13,
    tier: { name: 'immortal' },
  });
  expect((await board('server=10')).cutoffs[0]).toEqual({ tier: 'immortal', rp: 9601 });
  const europe = await board('server=13');
  expect(europe.cutoffs[0]).toEqual({ tier: 'immortal', rp: 8300 });
  expect(europe.players.map(({ rank }) => rank)).toEqual([1, 2]);
  expect(await board('server=14')).toMatchObject({ total: 0, renewable: false });
  expect((await board('server=11')).detail).toMatch('10, 12, 13');
});

it("gives a stored player's mains, from that season's ranked games", async () => {
  const { players } = await board('server=13');
  expect(Object.fromEntries(players.map(({ nickname, mains }) => [nickname, mains]))).toEqual({
    Joanna: [],
    Ann: [
      { characterCode: 7, games: 2 },
      { characterCode: 5, games: 1 },
    ],
  });
});

it.each(['Ann', ' ann\u200b', 'ＡＮＮ', 'an'])('finds %j, and gives its page', async (typed) => {
  const reply = await board(`find=${encodeURIComponent(typed)}`);
  expect(reply.found.map(({ nickname }) => nickname)).toEqual(['Ann', 'Joanna']);
  expect(reply.offset).toBe(300);
  expect(names(reply)[reply.found[0].offset - 300]).toBe('Ann');
});

it("fetches a finished season's boards once, however many ask", async () => {
  const before = boardCalls();
  expect(await board(`season=${lastId}`)).toMatchObject({ total: 0, renewable: true });
  for (const id of [seasonId, seasonId - 1, seasonId + 2])
    expect(await renew(`season=${id}`)).toBe('fresh');
  expect(boardCalls()).toBe(before);

  await Promise.all([renew(`season=${lastId}`), renew(`season=${lastId}&server=13`)]);
  const past = await board(`season=${lastId}`);
  expect(past).toMatchObject({ final: true, renewable: false });
  expect(names(past)).toEqual(['Retired', 'Ann']);
  expect(past.players[1].mains).toEqual([]);
  expect(names(await board(`season=${lastId}&server=13`))).toEqual(['Ann']);
  expect(await renew(`season=${lastId}&server=14`)).toBe('fresh');
  expect(boardCalls()).toBe(before + 7);

  // A season of which the game has nothing is not asked for at each visit either.
  expect([await renew('season=19'), await renew('season=19')]).toEqual(['renewed', 'fresh']);
  expect(boardCalls()).toBe(before + 8);
});

it('erases a name from every board of every season, and keeps the cut-offs', async () => {
  for (const name of ['Ann', 'Asia0']) await erase(site, name);
  await eventually(async () => (await board()).total).toBe(320);
  const documents = await site.store.db.selectFrom('documents').select('value').execute();
  expect(JSON.stringify(documents)).not.toMatch(/"(Ann|Asia0)"/);
  expect(names(await board(`season=${lastId}`))).toEqual(['Retired']);
  expect((await board('server=10')).cutoffs[0].rp).toBe(9601);
});

it('takes the nth highest RP for a cut-off when the order lags behind it', async () => {
  const players = Array.from({ length: 400 }, (_, index) => ({
    nickname: `Lagging${index}`,
    rank: index + 1,
    rp: index === 299 ? 8400 : 9900 - index,
  }));
  const servers = [{ code: 10, players }];
  await saveLeaderboard(site.store.db, 'leaderboard', { seasonId, players, servers });
  await site.store.events.publish({ documents: true });
  await eventually(board).toMatchObject({ total: 400 });
  for (const query of ['', 'server=10'])
    expect((await board(query)).cutoffs[0]).toEqual({ tier: 'immortal', rp: 9600 });
});

it("keeps the final boards through a pre-season's 404, and calls only those final", async () => {
  const { db, events } = site.store;
  const startsAt = new Date().toISOString();
  const preseason = { id: seasonId + 1, number: 99, preseason: true, startsAt, endsAt: startsAt };
  await writeDocument(db, 'seasons', [...(await readDocument(db, 'seasons')), preseason]);
  await events.publish({ documents: true });
  await eventually(board).toMatchObject({ total: 400, final: false, renewable: true });

  await refresh();
  await eventually(board).toMatchObject({ seasonId, total: 320, final: true, renewable: false });
  const before = boardCalls();
  await refresh();
  expect(boardCalls()).toBe(before + 1);
  expect(await board('server=13')).toMatchObject({ seasonId, total: 1, final: true });
});
