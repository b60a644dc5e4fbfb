import { clearCache, readDocument } from '@restat/db';
import { rebuild } from '@restat/figures/fixture';
import { recordedOwnerId } from '@restat/players';
import { jobId, renewalId } from '@restat/work';
import { beforeAll, expect, it } from 'vitest';
import { playerPath, sharedApi } from '../api.fixture.ts';

const site = sharedApi();
const get = (nickname, rest) => site.get(playerPath(nickname, rest));
const statsCalls = (name) =>
  site.sim.calls.filter(({ kind, nickname }) => kind === 'stats' && nickname === name);
const justNow = () => ({ startedAt: new Date(Date.now() - 1000) });

/** Leaves the games waiting for the flush. */
async function renew(nickname) {
  await site.post(playerPath(nickname, '/renew'));
  await site.settle();
}

beforeAll(() => site.run('catalog'));

it("opens on the current season's ranked games, or on everything for a player who has none", async () => {
  const player = site.sim.addPlayer('Opener');
  player.play(1, { mode: 'ranked', row: { seasonId: site.sim.seasonId - 2 } });
  player.play(2, { mode: 'normal', row: { characterNum: 3 } });
  await renew('Opener');
  expect(await get('Opener')).toMatchObject({
    opening: { season: null, mode: null, newerGames: 0, main: { characterCode: 3 } },
    standing: { seasonId: site.sim.seasonId - 2, seasonOver: true, nextDivision: null },
  });
  expect((await get('Opener', '/summary?scope=opening')).totals.games).toBe(3);

  const row = { characterNum: 7, traitFirstCore: 7000201, tacticalSkillGroup: 30 };
  player.play(1, { mode: 'ranked', row, ...justNow() });
  player.play(1, { mode: 'cobalt', ...justNow() });
  await renew('Opener');
  expect((await get('Opener')).opening).toEqual({
    season: site.sim.seasonId,
    mode: 'ranked',
    newerGames: 1,
    main: { characterCode: 7, games: 1 },
  });
  expect((await get('Opener', '/games')).games).toHaveLength(5);
  await site.flush();
  await clearCache(site.store);
  expect((await get('Opener', '/games?scope=opening')).games).toMatchObject([
    { coreTrait: 7000201, tacticalSkill: 30 },
  ]);
});

it('gives the server, the top share and the RP to the next division', async () => {
  for (const rp of [9000, 8000, 7000]) site.sim.addPlayer(`Above${rp}`, { games: 1, rp });
  site.sim.addPlayer('Climber', { games: 1, rp: 6300, server: 13 });
  await renew('Climber');
  const { standing } = await get('Climber');
  expect(standing).toMatchObject({
    seasonOver: false,
    serverCode: 13,
    ladderRank: 4,
    nextDivision: { tier: { name: 'meteorite', division: 4 }, rpNeeded: 100 },
  });
  // The three above, this player, and the one of the test before.
  expect(standing.topShare).toBe(4 / 5);
});

it("fetches each finished season once, and reads it by that season's lines", async () => {
  for (let count = 0; count < 301; count++)
    site.sim.addPlayer(`Asian${count}`, { server: 10, pastSeasons: { 39: 9000 } });
  site.sim.addPlayer('Veteran', { games: 1, server: 12, pastSeasons: { 35: 7250, 39: 8000 } });
  const gate = site.sim.hold({ kind: 'stats' });
  expect((await site.post(playerPath('Veteran', '/renew'))).status).toBe('renewed');
  await gate.arrived;
  gate.release();
  await site.flush();
  await clearCache(site.store);
  expect((await get('Veteran')).pastSeasons).toMatchObject([
    { seasonId: 39, rp: 8000, ladderRank: 302, tier: { name: 'immortal' } },
    { seasonId: 35, rp: 7250, tier: { name: 'mythril' } },
  ]);

  const finished = (await readDocument(site.store.db, 'seasons')).filter(
    ({ id, preseason }) => id >= 19 && id < site.sim.seasonId && !preseason,
  );
  expect(statsCalls('Veteran')).toHaveLength(finished.length);
  await site.queue.push(jobId('seasons', await recordedOwnerId(site.store.db, 'Veteran')), {
    lane: 'background',
  });
  await renew('Veteran');
  expect(statsCalls('Veteran')).toHaveLength(finished.length);
});

it('fetches past seasons with an import that nobody clicked, but not with each periodic renewal', async () => {
  const player = site.sim.addPlayer('Member', { pastSeasons: { 35: 7250 } });
  player.play(1, { mode: 'normal' });
  await site.queue.push(jobId('lookup', 'Member'), { lane: 'live' });
  await site.flush();
  expect((await get('Member')).pastSeasons).toMatchObject([{ seasonId: 35, rp: 7250 }]);

  // A first ranked game makes the season's figures due.
  const calls = statsCalls('Member').length;
  player.play(1, { mode: 'ranked' });
  const id = renewalId(await recordedOwnerId(site.store.db, 'Member'));
  await site.queue.push(id, { lane: 'background' });
  await site.settle();
  expect(statsCalls('Member')).toHaveLength(calls);
});

it('says that the game no longer knows the name of a stored player', async () => {
  const player = site.sim.addPlayer('Before', { games: 1 });
  await renew('Before');
  expect((await get('Before')).nicknameUnknown).toBe(false);
  player.rename('After');
  await renew('Before');
  expect((await get('Before')).nicknameUnknown).toBe(true);
});

it("reads a player's figures from their kept rows again in a rebuild", async () => {
  await site.addStored('Rebuilt', { games: 15, rp: 4000 });
  const { db } = site.store;
  const summary = await get('Rebuilt', '/summary');
  await db.updateTable('participants').set({ kills: 0, placement: 9 }).execute();
  await db.deleteFrom('packed_histories').execute();
  await rebuild(site);
  expect(await get('Rebuilt', '/summary')).toEqual(summary);
});

it('compares the selected games with their tier, and keeps no reply that waits for a flush', async () => {
  const differences = async (query = '') => (await get('Varied', `/insights${query}`)).differences;
  const player = site.sim.addPlayer('Varied');
  player.play(10, { mode: 'ranked', row: { characterNum: 9, bestWeapon: 15 } });
  player.play(2, { mode: 'ranked', row: { characterNum: 4, bestWeapon: 15 } });
  player.play(1, { mode: 'cobalt' });
  await renew('Varied');
  expect(await differences()).toMatchObject({ main: { characterCode: 9 }, pending: true });
  expect(await differences('?mode=cobalt')).toBeNull();
  expect(await differences('?character=4')).toMatchObject({
    main: { characterCode: 4 },
    games: 2,
    measures: null,
    pending: false,
  });

  await site.flush();
  expect(await differences()).toMatchObject({ games: 10, pending: false });
});
