import { gunzipSync } from 'node:zlib';
import { request } from 'undici';
import { beforeAll, expect, it } from 'vitest';
import { playerPath, sharedApi } from '../api.fixture.ts';

const site = sharedApi();
const justNow = () => ({ startedAt: new Date(Date.now() - 1000) });

beforeAll(async () => {
  site.sim.setText('Korean', 'Character/Name/7', '현우');
  site.sim.setText('English', 'Character/Name/7', '@SUM(A1)');
  await site.run('catalog');
});

it('suggests stored players as a name is typed', async () => {
  const stored = ['가방', '달빛', '닭갈비', 'MoonCat', 'moonfish', '100%', 'さくら'];
  await site.renew(...stored.map((name) => site.sim.addPlayer(name, { games: 1 })));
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
    const { players } = await site.get(`/api/search?q=${encodeURIComponent(typed)}`);
    expect([typed, players.map(({ nickname }) => nickname)]).toEqual([typed, names]);
  }
});

it('filters and pages games, and spends nothing on a GET', async () => {
  const player = site.sim.addPlayer('Filtered', { games: 5, rp: 2000 });
  player.play(3, { mode: 'cobalt', row: { characterNum: 900 } });
  await site.renew(player);
  site.sim.calls.length = 0;
  const games = (query) => site.get(playerPath('Filtered', `/games?${query}`));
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
  expect((await games(`season=${site.sim.seasonId}&mode=cobalt`)).games).toHaveLength(3);
  expect((await games('season=1')).games).toEqual([]);
  expect(await games('limit=101')).toMatchObject({
    code: 'invalid_request',
    detail: expect.stringContaining('limit'),
  });
  expect(await site.get(playerPath('Filtered', '/summary'))).toMatchObject({
    totals: { games: 8, placedGames: 5 },
    placementModes: ['ranked'],
  });
  for (const path of [playerPath('Unknown'), playerPath('Unknown', '/renewal'), '/api/games/1'])
    await site.get(path);
  expect(site.sim.calls).toEqual([]);
});

it('sends ETags that follow the data, and compresses', async () => {
  const player = await site.addStored('Tagged', { games: 9 });
  const url = site.url + playerPath('Tagged', '/games');
  const { headers, body } = await request(url, { headers: { 'accept-encoding': 'gzip' } });
  expect(JSON.parse(gunzipSync(await body.bytes())).games).toHaveLength(9);
  const again = async () =>
    (await fetch(url, { headers: { 'if-none-match': headers.etag } })).status;
  expect(await again()).toBe(304);
  player.play(1);
  await site.renew(player);
  expect(await again()).toBe(200);
});

it("exports each game with the season that the page counts it in, after 0.1.0's columns", async () => {
  const player = site.sim.addPlayer('Exporter');
  player.play(1, { mode: 'ranked', ...justNow() });
  player.play(2, { mode: 'normal', row: { characterNum: 7 }, ...justNow() });
  await site.renew(player);
  const { seasons } = await site.get('/api/catalog');
  const current = seasons.find(({ id }) => id === site.sim.seasonId);
  const csv = await site.get(playerPath('Exporter', '/export?language=ko'));
  const [header, ...lines] = csv.trim().split('\n');
  expect(header).toMatch(
    /^nickname,gameId,startedAt,durationSeconds,mode,seasonId,.*,legItem,playedInSeasonId,season/,
  );
  const column = (name) => lines.map((line) => line.split(',')[header.split(',').indexOf(name)]);
  expect(column('seasonId')).toEqual(['0', '0', String(current.id)]);
  expect(column('season')).toEqual(Array(3).fill(String(current.number)));
  expect(column('playedInSeasonId')).toEqual(Array(3).fill(String(current.id)));
  expect(
    (await site.get(playerPath('Exporter', `/summary?season=${current.id}`))).totals.games,
  ).toBe(3);
  expect(column('character')[0]).toBe('현우');
});

it('keeps markup and formulas as text in exports and preview tags', async () => {
  const nickname = '=1+1"><b>$&';
  const player = site.sim.addPlayer(nickname, { games: 250, rp: 4000 });
  player.play(1, { mode: 'ranked', row: { characterNum: 7, mmrBefore: 4000, mmrAfter: 3965 } });
  await site.renew(player);

  const csv = await fetch(site.url + playerPath(nickname, '/export'));
  const lines = (await csv.text()).trimEnd().split('\n');
  expect(lines).toHaveLength(252);
  expect(lines[1]).toMatch(/^"'=1\+1""><b>\$&",.*,-35,3965,'@SUM\(A1\),/);
  expect(csv.headers.get('content-disposition')).toBe('attachment; filename=_1_1___b___-games.csv');
  const exported = await site.get(playerPath(nickname, '/export?format=json'));
  expect(exported.map(({ gameId }) => gameId)).toEqual(
    player.history().map(({ gameId }) => gameId),
  );
  expect(exported.slice(0, 100)).toEqual(
    (await site.get(playerPath(nickname, '/games?limit=100'))).games,
  );
  expect(await site.get(playerPath(nickname, '/export?format=json&mode=cobalt'))).toEqual([]);
});
