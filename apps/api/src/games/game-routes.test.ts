import { jobId } from '@restat/work';
import { eventually } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { playerPath, sharedApi } from '../api.fixture.ts';

const site = sharedApi();
let made = 0;
const addPlayer = (options) => site.sim.addPlayer(`Player${made++}`, options);
const page = (gameId) => site.get(`/api/games/${gameId}`);
const open = (gameId) => site.post(`/api/games/${gameId}/renew`);
const seats = ({ teams }) => teams.flatMap(({ players }) => players);

it('fetches a game once, only if it is known, and learns of teammates from it', async () => {
  const [host, friend] = [site.sim.addPlayer('Host'), site.sim.addPlayer('Friend')];
  const [gameId] = host.play(2, { with: [friend], bots: 6, botsHaveRows: true });
  expect((await open(gameId)).code).toBe('game_not_found');
  await site.renew(host);
  expect(await page(gameId)).toMatchObject({
    fetched: false,
    final: false,
    teams: [{ players: [{ nickname: 'Host' }] }],
  });

  site.sim.calls.length = 0;
  expect(await open(gameId)).toEqual({ status: 'renewed', final: true });
  expect(await open(gameId)).toEqual({ status: 'fresh', final: true });
  expect(site.sim.calls).toHaveLength(1);
  const everyone = seats(await page(gameId));
  expect(everyone.length).toBeGreaterThanOrEqual(21);
  expect(everyone.filter(({ bot }) => bot)).toHaveLength(6);

  const teammates = async () => (await site.get(playerPath('Host', '/teammates'))).teammates;
  expect(await teammates()).toContainEqual(
    expect.objectContaining({ nickname: 'Friend', games: 1 }),
  );
  await site.renew(friend);
  expect((await teammates())[0]).toMatchObject({ nickname: 'Friend', games: 2 });
  expect(seats(await page(gameId))).toHaveLength(everyone.length);
});

it('asks once for a game that the game has forgotten', async () => {
  const veteran = addPlayer();
  const [gameId] = veteran.play(1, { row: { startDtm: '2020-01-01T00:00:00.000+0900' } });
  await site.renew(veteran);
  veteran.expireGames(1);
  site.sim.calls.length = 0;
  expect((await open(gameId)).code).toBe('game_unavailable');
  expect((await open(gameId)).code).toBe('game_unavailable');
  expect(site.sim.calls).toHaveLength(1);
  expect(await page(gameId)).toMatchObject({ fetched: false });
});

it('places a team by those who stayed, and knows Union and a bare mmrGain', async () => {
  const player = addPlayer({ rp: 3000 });
  const [left] = player.play(1, { placement: 5, row: { giveUp: 1, gameRank: 4 } });
  player.play(1, { mode: 'union' });
  player.play(1, { mode: 'ranked', row: { mmrBefore: undefined, mmrGain: -17 } });
  await site.renew(player);
  await open(left);
  const team = (await page(left)).teams.find(({ players }) => players.some(({ gaveUp }) => gaveUp));
  expect([team.placement, team.players.map(({ placement }) => placement).sort()]).toEqual([
    5,
    [4, 5, 5],
  ]);
  expect((await site.get(playerPath(player.nickname, '/games'))).games).toMatchObject([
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
    await site.renew(mate);
    expect(await open(gameId)).toMatchObject({ final: false });
    expect(await page(gameId)).toMatchObject({ missingPlayers: 1, inProgress: false });
    late.publishLateRows();
    expect(await open(gameId)).toMatchObject({ final: true });
    expect(await page(gameId)).toMatchObject({ missingPlayers: 0 });
  },
);

it("does not link an opponent's name once it is somebody else's", async () => {
  const [player, opponent] = [addPlayer(), addPlayer()];
  const { nickname } = opponent;
  const [gameId] = player.play(1, { against: [opponent] });
  await site.renew(player);
  await open(gameId);
  opponent.rename(`Gone${made}`);
  await site.renew(site.sim.addPlayer(nickname, { games: 1 }));
  expect(seats(await page(gameId)).filter((seat) => seat.nicknameReassigned)).toMatchObject([
    { nickname },
  ]);
});

it('fetches a game in progress again until it is final, even after a wipe of Redis', async () => {
  const player = addPlayer();
  const [due, wiped] = player.play(2, { inProgress: true, placement: 7 });
  await site.renew(player);
  for (const gameId of [due, wiped]) expect(await open(gameId)).toMatchObject({ final: false });
  await site.flush();
  expect(await page(due)).toMatchObject({ inProgress: true });
  expect(seats(await page(due)).length).toBeLessThan(24);
  expect(await site.schedule.dueInMs(jobId('game', due))).toBeGreaterThan(0);
  async function expectWhole(gameId) {
    await eventually(() => page(gameId)).toMatchObject({ final: true });
    expect(seats(await page(gameId))).toHaveLength(24);
  }

  await site.startDuties();
  site.sim.finishGame(due);
  await site.schedule.schedule(jobId('game', due), 0);
  await expectWhole(due);
  site.sim.finishGame(wiped);
  await site.store.redis.flushall();
  await expectWhole(wiped);
});
