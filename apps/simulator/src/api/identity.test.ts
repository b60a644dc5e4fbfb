import { expect, test } from 'vitest';
import { startWithClient } from '../test-client.ts';

const NOT_FOUND = { code: 404, message: 'Not Found' };
const USER_NOT_FOUND = { code: 404, message: 'User Not Found' };
const UNAUTHORIZED = { code: 401, message: 'Unauthorized' };

test('each lookup gives a new token, and all of them work', async () => {
  const { sim, tokenOf, page } = await startWithClient();
  sim.addPlayer('Annika', { games: 1 });
  const tokens = [await tokenOf('Annika'), await tokenOf('Annika')];
  expect(tokens[0]).not.toBe(tokens[1]);
  for (const token of tokens) {
    expect(token).toMatch(/^[\w-]{55}$/);
    expect((await page(token)).userGames).toHaveLength(1);
  }
  sim.behaviour.stableTokens = true;
  expect(await tokenOf('Annika')).toBe(await tokenOf('Annika'));
});

test('lookups follow the switches for case, key name and maintenance', async () => {
  const { sim, lookUp, tokenOf, page, get } = await startWithClient();
  sim.addPlayer('Ann', { games: 1 });
  const token = await tokenOf('Ann');
  expect(await lookUp('Nobody')).toEqual(NOT_FOUND);
  expect((await lookUp('aNN')).user.nickname).toBe('Ann');
  Object.assign(sim.behaviour, { caseSensitiveLookup: true, lookupKey: 'uid' });
  expect(await lookUp('aNN')).toEqual(NOT_FOUND);
  expect(Object.keys((await lookUp('Ann')).user)).toEqual(['nickname', 'uid']);
  sim.behaviour.maintenance = true;
  expect(await lookUp('Ann')).toEqual(NOT_FOUND);
  expect(await get(`/v1/rank/uid/${token}/${sim.seasonId}/3`)).toEqual(NOT_FOUND);
  expect((await page(token)).code).toBe(200);
});

test('corrupt and invalidated tokens, userCodes and account numbers answer 401', async () => {
  const { sim, tokenOf, page, request, get } = await startWithClient();
  const ann = sim.addPlayer('Ann', { games: 1 });
  const token = await tokenOf('Ann');
  expect(await page(`AAAA${token}`)).toEqual(UNAUTHORIZED);
  expect(await page(ann.userCode)).toEqual(UNAUTHORIZED);
  expect(await get('/v1/user/games/1234567')).toEqual(UNAUTHORIZED);
  ann.invalidateTokens();
  expect(await page(token)).toEqual(UNAUTHORIZED);
  expect((await request(`/v1/user/games/uid/${token}`)).status).toBe(200);
  sim.behaviour.unauthorizedAsHttp401 = true;
  expect((await request(`/v1/user/games/uid/${token}`)).status).toBe(401);
  expect((await page(await tokenOf('Ann'))).code).toBe(200);
});

test('a token goes stale with a rename, and mismatches once the name is taken', async () => {
  const { sim, tokenOf, page } = await startWithClient();
  const ann = sim.addPlayer('Ann', { games: 1 });
  const token = await tokenOf('Ann');
  ann.rename('Bea');
  ann.play();
  expect(await page(token)).toEqual(USER_NOT_FOUND);
  expect(sim.addPlayer('Ann').userCode).not.toBe(ann.userCode);
  expect(await page(token)).toEqual({ code: 403, message: 'User Mismatch' });
  sim.behaviour.takenNameAnswer = 'notFound';
  expect(await page(token)).toEqual(USER_NOT_FOUND);
  sim.behaviour.tokenSurvivesRename = true;
  expect((await page(token)).userGames[0].nickname).toBe('Bea');
  expect(() => ann.rename('Ann')).toThrow('taken');
});

test('games from before a rename are left out, or kept under the old name', async () => {
  const { sim, rowsOf } = await startWithClient();
  const ann = sim.addPlayer('Ann', { games: 2 });
  ann.rename('Bea');
  ann.play();
  const names = async () => (await rowsOf('Bea')).map((row) => row.nickname);
  expect(await names()).toEqual(['Bea']);
  sim.behaviour.renameKeepsOldGames = true;
  expect(await names()).toEqual(['Bea', 'Ann', 'Ann']);
});

test('a player without games and a deleted account look alike', async () => {
  const { sim, tokenOf, page } = await startWithClient();
  sim.addPlayer('Idle');
  sim.addPlayer('Gone', { games: 3 }).deleteAccount();
  expect(await page(await tokenOf('Idle'))).toEqual(USER_NOT_FOUND);
  expect(await page(await tokenOf('Gone'))).toEqual(USER_NOT_FOUND);
});
