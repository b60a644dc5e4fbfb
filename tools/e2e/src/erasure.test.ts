import { tracesOf } from '@restat/erasure/fixture';
import { readOwner } from '@restat/eternal-return';
import { withMatches } from '@restat/matches';
import { findPlayer } from '@restat/players';
import { expect, it } from 'vitest';
import { issueChannel, postHook } from './channel.ts';
import { playerPath } from './site-client.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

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

  const dryRun = await stack.restat(['erase', 'mate', '--dry-run']);
  expect(dryRun.output).toBe('To be erased:\n  The profile of Mate\n  Their part in 3 games\n');
  const { output } = await stack.restat(['erase', 'Mat']);
  expect(output).toMatch(/Nothing is stored about Mat.*\nNobody was erased.*restat unbar/);
  expect((await stack.restat(['unbar', 'Mate'])).output).toContain('Mate is not barred');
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

  const scrubbing = async () =>
    (await site.admin.get('/api/admin/erasures/Vanisher')).body.scrubbing;
  await withMatches(stack.store.db, async () => {
    // Neither the flush nor the scrubbing can write a match now.
    expect((await site.admin.call('DELETE', '/api/admin/players/Vanisher')).status).toBe(204);
    expect([await naming(), await scrubbing()]).toEqual([[], true]);
  });
  await until('scrubbing has ended', async () => !(await scrubbing()));
  expect([await naming(), await tracesOf(stack, /vanisher/i)]).toEqual([[], []]);
});
