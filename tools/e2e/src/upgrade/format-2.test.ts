import { fileURLToPath } from 'node:url';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { postHook, sessionsOf } from '../channel.ts';
import { playerPath, SiteClient } from '../site-client.ts';
import { ownStack } from '../test-stack.ts';
import { expectSameGames, expectSameReplies, readSaved, restoreStores } from './saved-stores.ts';

const saved = readSaved('format-2.json.gz');
const valuesOf = async ({ store }, query) => (await query.execute(store.db)).rows.map((r) => r.one);

/** What the stores and the backup both hold, besides the replies. */
async function expectSameSite(stack) {
  const { site } = stack;
  expect((await site.get(playerPath('Gone'))).body.code).toBe('player_erased');
  expect((await site.get(`/api/overlays/${saved.overlay.token}`)).body).toMatchObject({
    nickname: 'Ann',
    delaySeconds: 90,
  });
  const { name, members } = (await site.get('/api/groups/night-owls')).body;
  expect([name, ...members.map(({ nickname }) => nickname).sort()]).toEqual([
    'Night Owls',
    'Ann',
    '달빛',
  ]);
  expect((await site.get('/api/census')).body.lastGameId).toBeGreaterThan(saved.censusId);
  expect(await postHook(site.url, 'publish', saved.channel, 1)).toBe(204);
}

it('opens whole what 0.2.0 stored, with its pending entries and its jobs of each kind', async () => {
  const stack = await ownStack({
    ...(await restoreStores(saved)),
    env: { PERIODIC_RENEWAL: 'on', CENSUS: 'on' },
    simulator: { crowd: { idsPerDay: 48 } },
    roles: ['api'],
  });
  const { site, sim } = stack;
  await expectSameGames(stack, saved);
  await expectSameReplies(stack, saved.replies);
  expect(await sessionsOf(site, 'Ann')).toHaveLength(1);
  await expectSameSite(stack);

  const scheduler = await stack.start('scheduler', { PERIODIC_RENEWAL: 'off' });
  await expect
    .poll(async () => (await stack.store.pending.stats()).entries, { timeout: 25_000 })
    .toBe(0);
  await scheduler.stop();
  await stack.restat(['cache', 'clear']);
  await expectSameReplies(stack, saved.replies);
  expect(await valuesOf(stack, sql`select game_id as one from matches where final`)).toEqual(
    expect.arrayContaining(saved.waitingLobbies),
  );

  // In the order of write-format-2.ts, so that the stored tokens stand for the same accounts.
  for (const nickname of ['Ann', '달빛', 'Gone', 'Pending', 'Importer', 'Waiting'])
    sim.addPlayer(nickname, { games: 1 });
  await stack.start('worker');
  await stack.idle();
  for (const call of [
    { kind: 'lookup', nickname: 'Waiting' },
    { kind: 'games', nickname: 'Pending' },
    { kind: 'games', nickname: 'Importer', next: expect.any(Number) },
    { kind: 'rank', nickname: 'Importer' },
    { kind: 'game', gameId: saved.unfetched },
    { kind: 'game', gameId: saved.censusId },
    { kind: 'top' },
    { kind: 'data' },
  ])
    expect(sim.calls).toContainEqual(expect.objectContaining(call));
  expect(await stack.services.queue.deadLetters()).toEqual([]);
  expect((await site.profile('Waiting')).history.games).toBe(1);
}, 60_000);

it('restores a backup that 0.2.0 made', async () => {
  const stack = await ownStack({ env: { PERIODIC_RENEWAL: 'on', CENSUS: 'on' }, roles: [] });
  const file = fileURLToPath(new URL('format-2.backup', import.meta.url));
  expect(await stack.restat(['restore', file])).toMatchObject({
    code: 0,
    output: expect.stringContaining('2 players'),
  });
  const restored = { ...stack, site: new SiteClient((await stack.start('api')).url) };
  await expectSameReplies(restored, saved.backedUp);
  await expectSameSite(restored);
});
