import { gunzipSync } from 'node:zlib';
import { request } from 'undici';
import { describe, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const stack = sharedStack();

async function addRenewed(nickname, options) {
  const player = stack.sim.addPlayer(nickname, options);
  await renew(player);
  return player;
}
async function renew(...players) {
  for (const { nickname } of players) await stack.site.renew(nickname);
  await stack.flushed();
}
async function run(job) {
  await stack.services.queue.push(job, { lane: 'import' });
  await stack.idle();
}
const get = async (path) => (await stack.site.get(path)).body;

it('suggests stored players as a name is typed', async () => {
  for (const name of ['가방', '달빛', '닭갈비', 'MoonCat', 'moonfish', '100%', 'さくら'])
    await addRenewed(name, { games: 1 });
  const cases = {
    ㄱ: ['가방'],
    갑: ['가방'],
    달: ['닭갈비', '달빛'],
    닯: ['달빛'],
    MOON: ['MoonCat', 'moonfish'],
    ｍｏｏｎｃ: ['MoonCat'],
    '%': [],
    _: [],
    さ: ['さくら'],
    ' ': [],
    ['달ㅂ'.normalize('NFD')]: ['달빛'],
  };
  for (const [typed, names] of Object.entries(cases)) {
    const { players } = await get(`/api/search?q=${encodeURIComponent(typed)}`);
    expect([typed, players.map(({ nickname }) => nickname)]).toEqual([typed, names]);
  }
});

it('filters and pages games, and spends nothing on a GET', async () => {
  const player = stack.sim.addPlayer('Filtered', { games: 5, rp: 2000 });
  player.play(3, { mode: 'cobalt', row: { characterNum: 900 } });
  await renew(player);
  await run('catalog');
  stack.sim.calls.length = 0;
  const games = (query) => get(playerPath('Filtered', `/games?${query}`));
  const first = await games('mode=ranked&limit=3');
  const second = await games(`mode=ranked&limit=2&before=${first.next}`);
  expect([...first.games, ...second.games].map(({ gameId }) => gameId)).toEqual(
    player
      .history()
      .slice(3)
      .map(({ gameId }) => gameId),
  );
  expect(second.next).toBeNull();
  expect((await games('character=900&season=')).games).toHaveLength(3);
  await expect
    .poll(async () => (await games(`season=${stack.sim.seasonId}&mode=cobalt`)).games)
    .toHaveLength(3);
  expect((await games('season=1')).games).toEqual([]);
  expect(await games('limit=101')).toMatchObject({
    code: 'invalid_request',
    detail: expect.stringContaining('limit'),
  });
  expect(await get(playerPath('Filtered', '/summary'))).toMatchObject({
    totals: { games: 8, placedGames: 5 },
    placementModes: ['ranked'],
  });
  for (const path of [
    '/players/Unknown',
    playerPath('Unknown'),
    playerPath('Unknown', '/renewal'),
    '/api/games/1',
  ])
    await get(path);
  expect(stack.sim.calls).toEqual([]);
});

describe('a game page', () => {
  const count = ({ teams }) => teams.flatMap(({ players }) => players).length;

  it('is fetched once, only for a known game, and feeds the teammates', async () => {
    const [host, friend] = [stack.sim.addPlayer('Host'), stack.sim.addPlayer('Friend')];
    const [gameId] = host.play(2, { with: [friend], bots: 6, botsHaveRows: true });
    const path = `/api/games/${gameId}`;
    expect((await stack.site.post(`${path}/renew`)).body.code).toBe('game_not_found');
    await renew(host);
    expect(await get(path)).toMatchObject({
      fetched: false,
      final: false,
      teams: [{ players: [{ nickname: 'Host' }] }],
    });

    stack.sim.calls.length = 0;
    expect((await stack.site.post(`${path}/renew`)).body).toEqual({
      status: 'renewed',
      final: true,
    });
    expect((await stack.site.post(`${path}/renew`)).body).toEqual({ status: 'fresh', final: true });
    expect(stack.sim.calls).toHaveLength(1);
    const game = await get(path);
    expect(count(game)).toBeGreaterThanOrEqual(21);
    expect(game.teams.flatMap(({ players }) => players.filter(({ bot }) => bot))).toHaveLength(6);

    const teammates = async () => (await get(playerPath('Host', '/teammates'))).teammates;
    expect(await teammates()).toContainEqual(
      expect.objectContaining({ nickname: 'Friend', games: 1 }),
    );
    await renew(friend);
    expect((await teammates())[0]).toMatchObject({ nickname: 'Friend', games: 2 });
    expect(count(await get(path))).toBe(count(game));
  });

  it('that the game has forgotten is asked for once', async () => {
    const veteran = stack.sim.addPlayer('Veteran');
    const [gameId] = veteran.play(1, { row: { startDtm: '2020-01-01T00:00:00.000+0900' } });
    await renew(veteran);
    veteran.expireGames(1);
    stack.sim.calls.length = 0;
    for (let open = 0; open < 2; open++)
      expect((await stack.site.post(`/api/games/${gameId}/renew`)).body.code).toBe(
        'game_unavailable',
      );
    expect(stack.sim.calls).toHaveLength(1);
    expect(await get(`/api/games/${gameId}`)).toMatchObject({ fetched: false });
  });

  it('of a game in progress is fetched again until final', async () => {
    const early = stack.sim.addPlayer('Early');
    const [gameId] = early.play(1, { inProgress: true, placement: 7 });
    await renew(early);
    expect((await stack.site.post(`/api/games/${gameId}/renew`)).body.final).toBe(false);
    const partial = await get(`/api/games/${gameId}`);
    stack.sim.finishGame(gameId);
    expect(await stack.services.schedule.dueInMs(`game:${gameId}`)).toBeGreaterThan(0);
    await stack.services.schedule.schedule(`game:${gameId}`, 0);
    await until('it is final', async () => (await get(`/api/games/${gameId}`)).final);
    expect(count(await get(`/api/games/${gameId}`))).toBeGreaterThan(count(partial));
  });
});

it('serves the leaderboard with tiers and cut-offs', async () => {
  stack.sim.addPlayer('Champion', { games: 1, rp: 9000 });
  await run('leaderboard');
  await expect
    .poll(() => get('/api/leaderboard?limit=1'))
    .toMatchObject({
      seasonId: stack.sim.seasonId,
      players: [{ rank: 1, nickname: 'Champion', rp: 9000, tier: { name: 'immortal' } }],
      cutoffs: expect.arrayContaining([{ tier: 'mythril', rp: 7600 }]),
    });
});

it('counts characters by tier, without bots', async () => {
  const row = { characterNum: 901, bestWeapon: 3 };
  const [high, low] = [
    stack.sim.addPlayer('High', { rp: 7000 }),
    stack.sim.addPlayer('Low', { rp: 700 }),
  ];
  high.play(1, { mode: 'ranked', placement: 1, row });
  low.play(1, { mode: 'ranked', placement: 6, row });
  low.play(1, { mode: 'ranked', row: { ...row, mlbot: true } });
  await renew(high, low);
  const figures = async (query) =>
    (await get(`/api/characters?${query}`)).characters.find(
      ({ characterCode }) => characterCode === 901,
    );
  expect(await figures('days=7')).toMatchObject({
    games: 2,
    winRate: 0.5,
    top3Rate: 0.5,
    averagePlacement: 3.5,
  });
  expect(await figures('tier=diamond')).toMatchObject({ games: 1, winRate: 1 });
});

it('keeps markup and formulas as text in exports and preview tags', async () => {
  const nickname = '=1+1"><b>$&';
  const player = stack.sim.addPlayer(nickname, { games: 250, rp: 4000 });
  player.play(1, { mode: 'ranked', row: { characterNum: 7, mmrBefore: 4000, mmrAfter: 3965 } });
  stack.sim.setText('English', 'Character/Name/7', '@SUM(A1)');
  await renew(player);
  await run('catalog');
  await expect.poll(async () => (await get('/api/catalog')).characters[7]).toBe('@SUM(A1)');

  const csv = await stack.site.get(playerPath(nickname, '/export'));
  const lines = csv.body.trimEnd().split('\n');
  expect(lines).toHaveLength(252);
  expect(lines[1]).toMatch(/^"'=1\+1""><b>\$&",.*,-35,3965,'@SUM\(A1\),/);
  expect(csv.headers.get('content-disposition')).toBe('attachment; filename=_1_1___b___-games.csv');
  expect(await get(playerPath(nickname, '/export?format=json'))).toEqual(
    await stack.site.games(nickname),
  );
  expect(await get(playerPath(nickname, '/export?format=json&mode=cobalt'))).toEqual([]);

  const page = await stack.site.get(`/players/${encodeURIComponent(nickname)}`);
  expect(page.body).toContain(
    '<meta property="og:title" content="=1+1&quot;&gt;&lt;b&gt;$&amp; · Restat">',
  );
  expect(page.body).not.toContain('<b>');
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self'");
});

it('sends ETags that follow the data, and compresses', async () => {
  const player = await addRenewed('Tagged', { games: 9 });
  const url = stack.url + playerPath('Tagged', '/games');
  const { headers, body } = await request(url, { headers: { 'accept-encoding': 'gzip' } });
  expect(JSON.parse(gunzipSync(await body.bytes())).games).toHaveLength(9);
  const again = async () =>
    (await fetch(url, { headers: { 'if-none-match': headers.etag } })).status;
  expect(await again()).toBe(304);
  player.play(1);
  await renew(player);
  expect(await again()).toBe(200);
});
