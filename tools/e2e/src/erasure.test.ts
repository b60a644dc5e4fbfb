import { readOwner } from '@restat/eternal-return';
import { saveLeaderboard } from '@restat/leaderboards';
import { findPlayer } from '@restat/players';
import { expect, it } from 'vitest';
import { issueChannel, postHook } from './channel.ts';
import { playerPath } from './site-client.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

/** The tables and Redis keys in which the pattern is found. */
async function tracesOf({ store: { db, redis } }, pattern) {
  const found = [];
  for (const { name } of await db.introspection.getTables()) {
    const rows = await db.selectFrom(name).selectAll().execute();
    if (pattern.test(JSON.stringify(rows.map(Object.values)))) found.push(name);
  }
  const read = {
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    list: (key) => redis.lrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    zset: (key) => redis.zrange(key, 0, -1),
    none: () => null,
  };
  for (const key of await redis.keys('*'))
    if (pattern.test(JSON.stringify([key, await read[await redis.type(key)](key)])))
      found.push(key);
  return found;
}

it('erases a player everywhere, for good', async () => {
  const stack = await ownStack();
  const { site, sim, store } = stack;
  const [gone, mate] = [sim.addPlayer('Vanisher', { games: 3, rp: 9000 }), sim.addPlayer('Mate')];
  const [opened, later] = gone.play(2, { with: [mate] });
  for (const name of ['Vanisher', 'Mate']) await site.renew(name);
  await site.post(`/api/games/${opened}/renew`);
  await site.admin.post('/api/admin/channels', { nickname: 'Vanisher' });
  await stack.services.queue.push('leaderboard', { lane: 'import' });
  await stack.flushed();
  const { userCode } = readOwner({ userCode: gone.userCode });
  const { token } = (await findPlayer(store, 'Vanisher')).state;
  const traces = new RegExp(
    `vanisher|${userCode}|${token.value.slice(0, 20).replace(/\W/g, '.')}`,
    'i',
  );
  expect(await tracesOf(stack, traces)).toEqual(
    expect.arrayContaining(['participants', 'players']),
  );
  await stack.running('scheduler')[0].stop();
  gone.play(1);
  await site.renew('Vanisher');

  expect(await stack.restat(['erase', ' vanisher '])).toMatchObject({
    code: 0,
    output: expect.stringContaining('Erased'),
  });
  expect((await store.pending.stats()).entries).toBe(0);
  await stack.start('scheduler');
  gone.play(1, { with: [mate] });
  await site.renew('Mate');
  await site.post(`/api/games/${later}/renew`);
  await stack.services.queue.push('leaderboard', { lane: 'import' });
  await stack.flushed();

  sim.calls.length = 0;
  expect((await site.renew('Vanisher')).body.code).toBe('player_erased');
  expect((await site.get(playerPath('Vanisher'))).body.code).toBe('player_erased');
  expect(sim.calls).toEqual([]);
  for (const path of [
    `/api/games/${opened}`,
    `/api/games/${later}`,
    '/api/leaderboard',
    '/api/search?q=van',
    playerPath('Mate', '/teammates'),
  ]) {
    const { status, body } = await site.get(path);
    expect([path, status, JSON.stringify(body).includes('Vanisher')]).toEqual([path, 200, false]);
  }
  expect((await site.get('/api/characters?mode=ranked')).body.games).toBe(0);
  // The bar is the hash of their user code.
  expect(await tracesOf(stack, traces)).toEqual(['erasures']);

  gone.rename('Returner');
  gone.play(1);
  expect((await site.renew('Returner')).body.code).toBe('player_erased');
  await stack.restat(['unbar', 'Vanisher']);
  expect((await site.renew('Returner')).body.status).toBe('renewed');
});

it('erases the right person, and only them', async () => {
  const { site, sim, flushed } = await ownStack({
    simulator: { behaviour: { caseSensitiveLookup: true } },
  });
  const erase = (nickname) => site.admin.call('DELETE', `/api/admin/players/${nickname}`);
  const stored = async (nickname) => (await site.get(playerPath(nickname))).status === 200;
  const [upper] = ['ECHO', 'echo'].map((nickname) => sim.addPlayer(nickname, { games: 1 }));
  for (const nickname of ['ECHO', 'echo']) await site.renew(nickname, '?exact=1');
  expect((await erase('Echo')).body.detail).toContain('exact letter case');
  for (let run = 0; run < 2; run++) expect((await erase('echo')).status).toBe(204);
  upper.invalidateTokens();
  expect((await site.renew('ECHO')).status).toBe(200);

  const [renamed, mate] = [sim.addPlayer('Before', { games: 2 }), sim.addPlayer('Mate')];
  await site.renew('Before');
  renamed.rename('After');
  const [gameId] = renamed.play(1, { with: [mate] });
  await site.renew('Mate');
  await site.post(`/api/games/${gameId}/renew`);
  await flushed();
  await erase('After');
  expect([await stored('Before'), await stored('Mate')]).toEqual([false, true]);
});

it('says whom a name finds first, and that a mistyped one erased nobody', async () => {
  const { site, sim, restat, flushed } = await ownStack();
  for (const nickname of ['Ann', 'Anne']) sim.addPlayer(nickname, { games: 3 });
  await site.renew('Ann');
  const expected = 'To be erased:\n  The profile of Ann\n  Their part in 3 games\n';
  expect((await restat(['erase', 'ann', '--dry-run'])).output).toBe(expected);
  await flushed();
  expect((await restat(['erase', 'ann', '--dry-run'])).output).toBe(expected);

  const { output } = await restat(['erase', 'Anne']);
  expect(output).toMatch(/Nothing is stored about Anne.*\nNobody was erased.*restat unbar/);
  expect((await site.renew('Anne')).body.code).toBe('player_erased');
  expect(await restat(['unbar', 'anne'])).toMatchObject({ code: 0 });
  expect((await site.renew('Anne')).body.status).toBe('renewed');
  expect((await restat(['unbar', 'Anne'])).output).toContain('Anne is not barred');
});

it('keeps an erased person out of lobbies that have a former name and no user code', async () => {
  const stack = await ownStack({
    simulator: { behaviour: { userCodeInLobbies: false, renameKeepsOldGames: true } },
  });
  const { site, sim } = stack;
  const [gone, mate] = [sim.addPlayer('Former'), sim.addPlayer('Mate')];
  const gameIds = gone.play(2, { with: [mate] });
  await site.renew('Former');
  await stack.flushed();
  await stack.running('scheduler')[0].stop();
  gameIds.push(...gone.play(1, { with: [mate] }));
  gone.rename('Latter');
  gone.play(1);
  await site.renew('Latter');
  await site.admin.call('DELETE', '/api/admin/players/Latter');
  await stack.start('scheduler');

  await site.renew('Mate');
  const namesIn = async (gameId) => {
    await site.post(`/api/games/${gameId}/renew`);
    const { teams } = (await site.get(`/api/games/${gameId}`)).body;
    return teams.flatMap(({ players }) => players.map(({ nickname }) => nickname));
  };
  for (const gameId of gameIds.slice(1)) {
    const names = await namesIn(gameId);
    expect([names.includes('Mate'), names.includes('Former')]).toEqual([true, false]);
  }
  await stack.flushed();
  expect(await tracesOf(stack, /Former|Latter/)).toEqual([]);
  await stack.restat(['unbar', 'Latter']);
  expect(await namesIn(gameIds[0])).toContain('Former');
});

it('takes former names off leaderboards, but not one that a stored player has taken', async () => {
  const stack = await ownStack();
  const { site, sim, store } = stack;
  const seasonId = sim.seasonId - 2;
  const players = ['Former', 'Taken', 'Other'].map((nickname, at) => ({
    nickname,
    rank: at + 1,
    rp: 9000 - at,
  }));
  const fetchBoard = () =>
    saveLeaderboard(store.db, `leaderboard:${seasonId}`, {
      seasonId,
      players,
      servers: [{ code: 10, players }],
    });
  await fetchBoard();
  const gone = sim.addPlayer('Former', { games: 1 });
  await site.renew('Former');
  for (const nickname of ['Taken', 'Latter']) {
    gone.rename(nickname);
    gone.play(1);
    await site.renew(nickname);
  }
  sim.addPlayer('Taken', { games: 1 });
  await site.renew('Taken');
  await stack.flushed();

  expect((await stack.restat(['erase', 'Latter'])).output).toContain('place on the leaderboard');
  expect(await tracesOf(stack, /Former/)).toEqual([]);
  const fetchedNames = async () => (await fetchBoard()).players.map(({ nickname }) => nickname);
  expect(await fetchedNames()).toEqual(['Taken', 'Other']);

  sim.addPlayer('Former', { games: 1 });
  expect((await site.renew('Former')).body.status).toBe('renewed');
  expect(await fetchedNames()).toEqual(['Former', 'Taken', 'Other']);
});

it('leaves the name nowhere in Redis, however it was typed, nor in a group or a stream', async () => {
  const stack = await ownStack({ env: { PERIODIC_RENEWAL: undefined } });
  const { site, sim } = stack;
  const [gone, mate] = [sim.addPlayer('Vanisher', { rp: 9000 }), sim.addPlayer('Mate')];
  const [gameId] = gone.play(3, { with: [mate] });
  sim.fail({ kind: 'lookup', fault: 'http500', times: Infinity });
  expect((await site.renew('VANISHER')).status).toBe(503);
  sim.clearFaults();
  await until('they are stored', async () => (await site.renew('vanisher')).status === 200);
  const group = { name: 'Club', nicknames: ['vaNisher', 'Mate'] };
  const { slug } = (await site.admin.post('/api/admin/groups', group)).body;
  await until('all are found', async () => !(await site.get(`/api/groups/${slug}`)).body.awaited);
  const channel = await issueChannel(site, 'Vanisher');
  await postHook(stack.url, 'publish', channel, 1);
  await site.post(`/api/games/${gameId}/renew`);
  await stack.flushed();
  const naming = async () => {
    const found = [];
    for (const path of [
      `/api/groups/${slug}`,
      `/api/games/${gameId}`,
      `/api/overlays/${channel.token}`,
      playerPath('Mate', '/teammates'),
      '/api/leaderboard',
      '/api/admin/status',
      '/api/admin/groups',
      '/api/admin/channels',
      `/games/${gameId}`,
      `/groups/${slug}`,
      '/players/Mate',
      '/leaderboard',
      '/sitemap.xml',
    ])
      if (/vanisher/i.test(JSON.stringify((await site.admin.get(path)).body))) found.push(path);
    return found;
  };
  expect((await naming()).length).toBeGreaterThan(5);

  await site.admin.call('DELETE', '/api/admin/players/Vanisher');
  expect([await naming(), await tracesOf(stack, /vanisher/i)]).toEqual([[], []]);
});
