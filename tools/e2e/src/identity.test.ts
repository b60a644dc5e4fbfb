import { loadCharacterSums } from '@restat/figures';
import { findPlayer } from '@restat/players';
import { lastDays } from '@restat/stats';
import { beforeEach, describe, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { essentials, sharedStack } from './test-stack.ts';

const stack = sharedStack();
let defaults;
beforeEach(async () => {
  defaults ??= { ...stack.sim.behaviour };
  Object.assign(stack.sim.behaviour, defaults);
  stack.sim.clearFaults();
  // Someone whose lookup shows that the game is not under maintenance.
  if (made === 0) await renew(addPlayer({ games: 1 }));
});

let made = 0;
const addPlayer = (options) => stack.sim.addPlayer(`Person${++made}`, options);
const gamesOf = async (nickname) => essentials(await stack.site.games(nickname));

async function renew({ nickname }, query) {
  const { body } = await stack.site.renew(nickname, query);
  await stack.idle();
  return body;
}

async function storedPlayers(nickname) {
  await stack.flushed();
  return stack.store.db
    .selectFrom('players')
    .innerJoin('player_games', 'player_id', 'id')
    .select(({ fn }) => ['current', fn.countAll().as('games')])
    .where('nickname', '=', nickname)
    .groupBy('id')
    .orderBy('id')
    .execute();
}

describe.each([true, false])('with userCode %s', (userCode) => {
  beforeEach(() => void (stack.sim.behaviour.userCode = userCode));

  it.each([
    [2, false],
    [25, true],
  ])('a stale token is resolved again, %i games later', async (count, unauthorizedAsHttp401) => {
    Object.assign(stack.sim.behaviour, { unauthorizedAsHttp401 });
    const player = addPlayer({ games: 3 });
    await renew(player);
    player.invalidateTokens();
    player.play(count);
    await renew(player);
    expect(await gamesOf(player.nickname)).toEqual(player.history());
    expect(await storedPlayers(player.nickname)).toEqual([{ current: true, games: 3 + count }]);
  });

  it.each([
    { takenNameAnswer: 'mismatch' },
    { takenNameAnswer: 'mismatchHttp403' },
    { takenNameAnswer: 'notFound' },
    { tokenSurvivesRename: true, renameKeepsOldGames: true },
  ])('a nickname taken over by a teammate starts a new history, with %o', async (behaviour) => {
    Object.assign(stack.sim.behaviour, { renameKeepsOldGames: true }, behaviour);
    const [first, teammate] = [addPlayer({ games: 3 }), addPlayer({ games: 1 })];
    const { nickname } = first;
    first.play(1, { with: [teammate] });
    await renew(first);
    first.rename(`${nickname}gone`);
    first.play(1);
    teammate.rename(nickname);
    teammate.play(12);
    await renew(teammate);
    expect(await gamesOf(nickname)).toEqual(teammate.history());
    expect(await storedPlayers(nickname)).toEqual([
      { current: false, games: 4 },
      { current: true, games: 14 },
    ]);
  });
});

it('retries a probe that fails, instead of guessing', async () => {
  stack.sim.behaviour.userCode = false;
  const player = addPlayer({ games: 3 });
  await renew(player);
  player.invalidateTokens();
  player.play(15);
  stack.sim.fail({ kind: 'games', next: 'any', fault: 'http500' });
  await renew(player);
  expect(await storedPlayers(player.nickname)).toEqual([{ current: true, games: 18 }]);
});

it.each([true, false])(
  'keeps the history of a renamed player, when the list keeps old games: %s',
  async (renameKeepsOldGames) => {
    Object.assign(stack.sim.behaviour, { renameKeepsOldGames });
    const player = addPlayer({ games: 3 });
    const former = player.nickname;
    await renew(player);
    player.rename(`Renamed${made}`);
    player.play(2);
    expect((await renew({ nickname: former })).code).toBe('player_not_found');
    expect(await gamesOf(former)).toHaveLength(3);

    expect(await renew(player)).toMatchObject({ newGames: 2 });
    expect(await gamesOf(player.nickname)).toEqual(player.history());
    // Their first game under the new name began before the last renewal, so none can be missing.
    expect((await stack.site.profile(player.nickname)).history.blindSpots).toEqual([]);
    expect((await stack.site.get(playerPath(former))).status).toBe(404);

    const oldGame = `/api/games/${player.history().at(-1).gameId}`;
    await stack.site.post(`${oldGame}/renew`);
    const published = JSON.stringify([
      await stack.site.get(oldGame),
      await stack.site.profile(player.nickname),
    ]);
    expect(published).toContain(player.nickname);
    for (const secret of [`"${former}"`, player.userCode]) expect(published).not.toContain(secret);
  },
);

it('finds another letter case when only one player matches', async () => {
  stack.sim.behaviour.caseSensitiveLookup = true;
  const [upper, lower] = [
    stack.sim.addPlayer('ECHO', { games: 1 }),
    stack.sim.addPlayer('echo', { games: 2 }),
  ];
  expect((await renew({ nickname: 'Echo' })).code).toBe('player_not_found');
  await renew(upper);
  expect((await stack.site.profile('Ｅcho')).nickname).toBe('ECHO');
  expect((await renew({ nickname: 'Echo' })).nickname).toBe('ECHO');

  expect((await renew(lower, '?exact=1')).nickname).toBe('echo');
  expect(await gamesOf('echo')).toEqual(lower.history());
  expect(await gamesOf('ECHO')).toEqual(upper.history());
  expect((await stack.site.get(playerPath('Echo'))).status).toBe(404);
});

it('makes one player of simultaneous first clicks in different letter cases', async () => {
  stack.sim.addPlayer('Twins', { games: 2 });
  const answers = await Promise.all(
    ['twins', 'TWINS', 'Twins', 'tWins'].map((typed) => stack.site.renew(typed)),
  );
  expect(answers.map(({ body }) => body.nickname)).toEqual(Array(4).fill('Twins'));
  expect(await storedPlayers('Twins')).toEqual([{ current: true, games: 2 }]);
});

it('declares the games that a rename took before the import reached them', async () => {
  const player = addPlayer({ games: 5 });
  await renew(player);
  player.play(35, { startedAt: new Date(Date.now() - 2 * 3_600_000) });
  const gate = stack.sim.hold({ kind: 'games', next: 'any' });
  await stack.site.renew(player.nickname);
  await gate.arrived;
  player.rename(`Hurried${made}`);
  gate.release();
  await stack.idle();
  player.play(1);
  await renew(player);
  const [{ from }] = (await stack.site.profile(player.nickname)).history.blindSpots;
  expect(from < player.history().at(-6).startedAt).toBe(true);
});

it('keeps a player whose userCode has changed, on the evidence of their row', async () => {
  const player = addPlayer({ games: 3 });
  player.play(1, { row: { userCode: 'seen-with-another-key' } });
  await renew(player);
  player.play(12);
  await renew(player);
  stack.sim.calls.length = 0;
  await renew(player);
  expect(stack.sim.calls).toHaveLength(1);
  expect(await storedPlayers(player.nickname)).toEqual([{ current: true, games: 16 }]);
});

it('mends a stale token in the background, though an earlier lookup found no games', async () => {
  const player = addPlayer();
  await renew(player);
  player.play(1);
  await renew(player);
  player.invalidateTokens();
  player.play(2);
  await stack.services.queue.push(String((await findPlayer(stack.store, player.nickname)).id), {
    lane: 'background',
  });
  await stack.idle();
  expect(await gamesOf(player.nickname)).toEqual(player.history());
});

it("shows today's nickname on a game that the player's own list has dropped", async () => {
  const [player, mate] = [addPlayer(), addPlayer()];
  const former = player.nickname;
  const [gameId] = player.play(1, { with: [mate] });
  player.rename(`Fresh${made}`);
  player.play(1);
  for (const one of [player, mate]) await renew(one);
  await stack.site.post(`/api/games/${gameId}/renew`);
  const names = (await stack.site.get(`/api/games/${gameId}`)).body.teams.flatMap(({ players }) =>
    players.map(({ nickname }) => nickname),
  );
  expect([names.includes(player.nickname), names.includes(former)]).toEqual([true, false]);
});

it('declares a blind spot from the last renewal to the first game under a new name', async () => {
  Object.assign(stack.sim.behaviour, { renameKeepsOldGames: false });
  const player = addPlayer({ games: 3 });
  await renew(player);
  const { renewedAt } = await stack.site.profile(player.nickname);
  player.rename(`Later${made}`);
  const to = new Date(Math.floor(Date.now() / 1000 + 60) * 1000).toISOString();
  player.play(1, { row: { startDtm: to.replace('Z', '+0000') } });
  await renew(player);
  expect((await stack.site.profile(player.nickname)).history.blindSpots).toEqual([
    { from: renewedAt, to },
  ]);
});

it('counts a game once when a rename without userCode stores it under two players', async () => {
  Object.assign(stack.sim.behaviour, { userCode: false, renameKeepsOldGames: true });
  const player = addPlayer({ games: 4, mode: 'loneWolf' });
  const former = player.nickname;
  const counted = async () =>
    (await loadCharacterSums(stack.store.db, { mode: 'loneWolf', ...lastDays(90) })).reduce(
      (sum, { games }) => sum + games,
      0,
    );
  await renew(player);
  player.rename(`Double${made}`);
  await renew(player);
  await stack.flushed();
  expect(await counted()).toBe(4);
  await stack.site.admin.call('DELETE', `/api/admin/players/${player.nickname}`);
  expect(await counted()).toBe(0);
  expect((await stack.site.get(playerPath(former))).status).toBe(404);
});
