import { figuresFeature } from '@restat/figures';
import { leaderboardsFeature, saveLeaderboard } from '@restat/leaderboards';
import { matchesFeature, unscrubbedPeople } from '@restat/matches';
import {
  cachedPlayer,
  findPlayer,
  loadHistory,
  loadPlayer,
  nameParticipants,
  playersFeature,
} from '@restat/players';
import { flushWaiting, loadMatch, loadTeammates, renewalsFeature } from '@restat/renewals';
import { jobId, workFeature } from '@restat/work';
import { ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { describeErasure, erase, liftBar } from './erase.ts';
import { erasureFeature } from './erasure-feature.ts';
import { finishScrubbing } from './scrub.ts';
import { tracesOf } from './traces.fixture.ts';

const FEATURES = [
  workFeature,
  erasureFeature,
  playersFeature,
  matchesFeature,
  figuresFeature,
  renewalsFeature,
  leaderboardsFeature,
];

/** Nothing is flushed or scrubbed until the test says so. */
async function site(behaviour = {}) {
  const services = await ownServices(FEATURES, { simulator: { behaviour } });
  const { queue, store } = services;
  services.startWorker();
  await queue.listen({ onError() {} });
  const run = async (id) => (await queue.request(id, { lane: 'click', timeoutMs: 20_000 })).outcome;
  async function namesIn(gameId) {
    const { participants = [] } = (await loadMatch(store, gameId)) ?? {};
    const names = await nameParticipants(
      store.db,
      participants.map((one) => ({ ...one, gameId })),
    );
    return names.flatMap(({ nickname }) => nickname ?? []);
  }
  return {
    ...services,
    namesIn,
    renew: (nickname) => run(jobId('lookup', nickname)),
    open: (gameId) => run(jobId('game', gameId)).then(() => namesIn(gameId)),
    flush: () => flushWaiting(services),
    isStored: async (nickname) => (await findPlayer(store, nickname, true)) !== null,
  };
}

it('hides a person before any match is rewritten, and leaves the rest of the cache alone', async () => {
  const t = await site();
  const [gone, mate] = [t.sim.addPlayer('Gone'), t.sim.addPlayer('Mate')];
  t.sim.addPlayer('Bystander', { games: 1 });
  const [[alone], shared] = [gone.play(1), gone.play(3, { with: [mate] })];
  for (const nickname of ['Gone', 'Mate']) await t.renew(nickname);
  const { playerId } = await t.renew('Bystander');
  for (const gameId of shared) await t.open(gameId);
  await t.flush();
  const version = (await loadPlayer(t.store, playerId)).cached.version;
  async function seen() {
    const { games } = await loadHistory(t.store, (await findPlayer(t.store, 'Mate')).id);
    const teammates = (await loadTeammates(t.store, games)).map(({ nickname }) => nickname);
    return [teammates, await t.namesIn(shared[0]), await t.namesIn(alone)].map((names) =>
      names.includes('Gone'),
    );
  }
  expect(await seen()).toEqual([true, true, true]);

  await erase(t, 'Gone');
  expect(await tracesOf(t, /Gone/)).toEqual(['participants']);
  expect(await seen()).toEqual([false, false, false]);
  expect(await loadMatch(t.store, alone)).toBeNull();
  expect((await cachedPlayer(t.store.redis, playerId)).cached.version).toBe(version);
  expect(await describeErasure(t, 'Gone')).toMatchObject({ barred: true, scrubbing: true });

  await t.startDuties([erasureFeature]);
  await expect
    .poll(() => describeErasure(t, 'Gone'), { timeout: 20_000 })
    .toMatchObject({ erases: [], scrubbing: false });
  expect([await tracesOf(t, /Gone/), await seen()]).toEqual([[], [false, false, false]]);
});

it.each(['lobby', 'row'])(
  'drops the cached replies of a teammate whose %s is pending',
  async (pending) => {
    const t = await site();
    const [gone, mate] = [t.sim.addPlayer('Gone'), t.sim.addPlayer('Mate')];
    const [gameId] = gone.play(1, { with: [mate] });
    await t.renew(pending === 'lobby' ? 'Mate' : 'Gone');
    await t.flush();
    await (pending === 'lobby' ? t.open(gameId) : t.renew('Mate'));
    const { player, games } = await loadHistory(t.store, (await findPlayer(t.store, 'Mate')).id);
    expect(await loadTeammates(t.store, games)).toContainEqual(
      expect.objectContaining({ nickname: 'Gone' }),
    );

    await erase(t, 'Gone');
    expect(await cachedPlayer(t.store.redis, player.id)).toBeNull();
  },
);

it("drops teammates' cached replies though the erasing process died after its commit", async () => {
  const t = await site();
  t.sim.addPlayer('Gone').play(1, { with: [t.sim.addPlayer('Mate')] });
  await t.renew('Gone');
  const { playerId } = await t.renew('Mate');
  await t.flush();
  expect((await loadPlayer(t.store, playerId)).cached).not.toBeNull();

  await erase({ ...t, features: [] }, 'Gone');
  await finishScrubbing(t);
  expect(await cachedPlayer(t.store.redis, playerId)).toBeNull();
});

it('erases the right person, and only them', async () => {
  const t = await site({ caseSensitiveLookup: true });
  const [upper] = ['ECHO', 'echo'].map((nickname) => t.sim.addPlayer(nickname, { games: 1 }));
  for (const nickname of ['ECHO', 'echo']) await t.renew(nickname);
  await expect(erase(t, 'Echo')).rejects.toThrow('exact letter case');
  for (let run = 0; run < 2; run++) await erase(t, 'echo');
  upper.invalidateTokens();
  expect([(await t.renew('ECHO')).status, await t.isStored('echo')]).toEqual(['renewed', false]);

  const [renamed, mate] = [t.sim.addPlayer('Before', { games: 2 }), t.sim.addPlayer('Mate')];
  await t.renew('Before');
  renamed.rename('After');
  const [gameId] = renamed.play(1, { with: [mate] });
  await t.renew('Mate');
  await t.open(gameId);
  await t.flush();
  await erase(t, 'After');
  expect([await t.isStored('Before'), await t.isStored('Mate')]).toEqual([false, true]);
});

it('says whom a name finds, flushed or not, and bars a name that nobody has until that is lifted', async () => {
  const t = await site();
  for (const nickname of ['Ann', 'Anne']) t.sim.addPlayer(nickname, { games: 3 });
  await t.renew('Ann');
  const erases = ['The profile of Ann', 'Their part in 3 games'];
  expect(await describeErasure(t, 'ann')).toMatchObject({ erases, barred: false });
  await t.flush();
  expect(await describeErasure(t, 'ann')).toMatchObject({ erases });

  await erase(t, 'Anne');
  expect((await t.renew('Anne')).reason).toBe('player_erased');
  expect([await liftBar(t, 'anne'), await liftBar(t, 'anne')]).toEqual([true, false]);
  expect((await t.renew('Anne')).status).toBe('renewed');
  expect(await unscrubbedPeople(t.store.db)).toEqual([]);
});

it('keeps an erased person out of lobbies that have a former name and no user code', async () => {
  const t = await site({ userCodeInLobbies: false, renameKeepsOldGames: true });
  const [gone, mate] = [t.sim.addPlayer('Former'), t.sim.addPlayer('Mate')];
  const gameIds = gone.play(3, { with: [mate] });
  await t.renew('Former');
  await t.flush();
  gameIds.push(...gone.play(1, { with: [mate] }));
  gone.rename('Latter');
  gone.play(1);
  await t.renew('Latter');
  await erase(t, 'Latter');
  await t.renew('Mate');

  async function expectUnnamed(gameId) {
    const names = await t.open(gameId);
    expect([names.includes('Mate'), names.includes('Former')]).toEqual([true, false]);
    await t.flush();
  }
  for (const gameId of [gameIds[3], gameIds[2]]) await expectUnnamed(gameId);
  await finishScrubbing(t);
  await expectUnnamed(gameIds[1]);
  expect(await tracesOf(t, /Former|Latter/)).toEqual([]);
  await liftBar(t, 'Latter');
  expect(await t.open(gameIds[0])).toContain('Former');
});

it('takes former names off leaderboards, but not one that a stored player has taken', async () => {
  const t = await site();
  const seasonId = t.sim.seasonId - 2;
  const players = ['Former', 'Taken', 'Other'].map((nickname, at) => ({
    nickname,
    rank: at + 1,
    rp: 9000 - at,
  }));
  const boards = { seasonId, players, servers: [{ code: 10, players }] };
  const fetchedNames = async () =>
    (await saveLeaderboard(t.store.db, `leaderboard:${seasonId}`, boards)).players.map(
      ({ nickname }) => nickname,
    );
  await fetchedNames();
  const gone = t.sim.addPlayer('Former', { games: 1 });
  await t.renew('Former');
  for (const nickname of ['Taken', 'Latter']) {
    gone.rename(nickname);
    gone.play(1);
    await t.renew(nickname);
  }
  t.sim.addPlayer('Taken', { games: 1 });
  await t.renew('Taken');
  await t.flush();

  expect((await describeErasure(t, 'Latter')).erases).toContain('Their place on the leaderboard');
  await erase(t, 'Latter');
  expect(await tracesOf(t, /Former/)).toEqual([]);
  expect(await fetchedNames()).toEqual(['Taken', 'Other']);

  t.sim.addPlayer('Former', { games: 1 });
  expect((await t.renew('Former')).status).toBe('renewed');
  expect(await fetchedNames()).toEqual(['Former', 'Taken', 'Other']);
});
