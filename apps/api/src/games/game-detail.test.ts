import { flushBatch, readLobby, saveLobby } from '@restat/renewals';
import { MEASURE_NAMES } from '@restat/stats';
import { expect, it } from 'vitest';
import { playerPath, sharedApi } from '../api.fixture.ts';

const site = sharedApi();
const read = (gameId) => site.get(`/api/games/${gameId}`);
const open = (gameId) => site.post(`/api/games/${gameId}/renew`);
const seats = ({ teams }) => teams.flatMap(({ players }) => players);
const wireRows = (gameId) => JSON.parse(site.sim.lobbyBody(gameId).toString()).userGames;

it("tells everyone's build and RP before the flush, and the same after it", async () => {
  const [ann, bob] = ['Ann', 'Bob'].map((name) => site.sim.addPlayer(name, { rp: 4000 }));
  const [gameId] = ann.play(3, { with: [bob], mode: 'ranked', gambit: true }).slice(1);
  const truth = site.sim.truth.game(gameId);
  const expected = truth.participants.map((one) => ({
    nickname: one.nickname,
    build: expect.objectContaining({
      coreTrait: one.traits[0],
      traits: one.traits.slice(1),
      tacticalSkill: one.tacticalSkill,
    }),
    rp: expect.objectContaining({ before: one.rpBefore, earned: one.rpEarned }),
  }));
  await site.post(playerPath('Ann', '/renew'));
  expect(seats(await read(gameId))).toMatchObject([expected[0]]);

  await open(gameId);
  const pending = await read(gameId);
  expect(pending).toMatchObject({
    patch: truth.patch,
    server: wireRows(gameId)[0].serverName,
    averageRp: wireRows(gameId)[0].mmrAvg,
    detailed: true,
  });
  expect(seats(pending)).toEqual(
    expect.arrayContaining(expected.map((one) => expect.objectContaining(one))),
  );
  for (const { rp, rpAdjustments, rpChange, deathsTo, nickname } of seats(pending)) {
    const sum = rpAdjustments.reduce(
      (total, { amount }) => total + amount,
      rp.earned - rp.entryCost,
    );
    expect(sum).toBe(rpChange);
    const { deathDetails } = wireRows(gameId).find((row) => row.nickname === nickname);
    expect(deathsTo.map(({ deaths }) => deaths)).toEqual(Object.values(JSON.parse(deathDetails)));
  }
  expect(seats(pending).some(({ killedBy, deaths }) => killedBy.length > deaths)).toBe(true);
  await flushBatch(site);
  expect(await read(gameId)).toEqual(pending);
});

it('gives percentiles per minute among the same pick and tier, once there are 50', async () => {
  const tank = site.sim.addPlayer('Tank');
  const play = (count, rp, damage, duration = 600) =>
    Array.from({ length: count }, (_, index) => {
      const row = { characterNum: 900, bestWeapon: 1, mmrBefore: rp, mmrAfter: rp, duration };
      Object.assign(row, { protectAbsorb: 0, teamRecover: 0 });
      return tank.play(1, { mode: 'ranked', row: { ...row, damageToPlayer: damage(index) } })[0];
    });
  async function comparisonIn(gameId) {
    await site.renew(tank);
    return seats(await read(gameId)).find(({ nickname }) => nickname === 'Tank').comparison;
  }
  // As much a minute as the 41st of the others, in half the time.
  const [gameId] = play(1, 4000, () => 20_500, 300);
  play(48, 4000, (index) => 1000 * (index + 1));
  play(5, 100, () => 1);
  expect(await comparisonIn(gameId)).toEqual({
    games: 49,
    percentiles: Object.fromEntries(MEASURE_NAMES.map((name) => [name, null])),
  });
  play(1, 4000, () => 49_000);
  const { games, percentiles } = await comparisonIn(gameId);
  expect(games).toBe(50);
  expect(Math.abs(percentiles.damageDealt - 82)).toBeLessThanOrEqual(2);
  expect(MEASURE_NAMES.filter((name) => percentiles[name] === null)).toEqual([
    'shielding',
    'allyHealing',
  ]);
});

it.each([false, true])('fetches a lobby without rows again; expired: %s', async (expired) => {
  const player = site.sim.addPlayer(expired ? 'Expired' : 'Upgraded');
  const [gameId] = player.play(1);
  await site.post(playerPath(player.nickname, '/renew'));
  // As the upgrade from 0.1.0 leaves it.
  const entry = readLobby(gameId, wireRows(gameId), true);
  await saveLobby(site.store, {
    ...entry,
    rows: entry.rows.map((row) => ({ ...row, raw: '{}' })),
  });
  await site.flush();
  const built = async () => seats(await read(gameId)).map(({ build }) => build !== null);
  expect(await read(gameId)).toMatchObject({ fetched: true, final: true, detailed: false });
  expect((await built()).filter(Boolean)).toHaveLength(1);

  if (expired) player.expireGames(1);
  expect(await open(gameId)).toMatchObject(
    expired ? { code: 'game_unavailable' } : { status: 'renewed' },
  );
  await site.flush();
  expect(await built()).toHaveLength(entry.rows.length);
  expect((await built()).filter(Boolean)).toHaveLength(expired ? 1 : entry.rows.length);
  if (!expired) expect(await open(gameId)).toMatchObject({ status: 'fresh' });
});
