import { findPlayer, nameParticipants } from '@restat/players';
import { HOUR_MS } from '@restat/stats';
import { jobId } from '@restat/work';
import { beforeAll, expect, it } from 'vitest';
import { loadMatch } from '../pending/load-match.ts';
import { useRenewals } from '../renewals.fixture.ts';

const { services, addPlayer, click, renew, stored, historyOf, expectComplete } = useRenewals();
const rename = (player) => player.rename(`${player.nickname}new`);
const blindSpots = async (player) => (await stored(player)).state.blindSpots ?? [];

// Someone whose lookup shows that the game is not under maintenance.
beforeAll(async () => void (await renew(addPlayer({ games: 1 }))));

/** Fetches a game's lobby, and resolves to the names that its page shows. */
async function namesIn(gameId) {
  await services.request(jobId('game', gameId));
  const { participants } = await loadMatch(services.store, gameId);
  const people = participants.map((participant) => ({ ...participant, gameId }));
  return (await nameParticipants(services.store.db, people)).map(({ nickname }) => nickname);
}

it.each([true, false])(
  'keeps the history of a renamed player, when the list keeps old games: %s',
  async (renameKeepsOldGames) => {
    Object.assign(services.sim.behaviour, { renameKeepsOldGames });
    const player = addPlayer({ games: 3 });
    const former = { nickname: player.nickname };
    await renew(player);
    rename(player);
    player.play(2);
    expect(await renew(former)).toMatchObject({ reason: 'player_not_found' });
    expect((await historyOf(former)).games).toHaveLength(3);

    expect(await renew(player)).toMatchObject({ newGames: 2 });
    await expectComplete(player);
    // Their first game under the new name began before the last renewal, so none can be missing.
    expect(await blindSpots(player)).toEqual([]);
    expect(await findPlayer(services.store, former.nickname)).toBeNull();

    const names = await namesIn(player.history().at(-1).gameId);
    expect(names).toContain(player.nickname);
    expect(names).not.toContain(former.nickname);
  },
);

it("shows today's nickname on a game that the player's own list has dropped", async () => {
  const [player, mate] = [addPlayer(), addPlayer()];
  const former = player.nickname;
  const [gameId] = player.play(1, { with: [mate] });
  rename(player);
  player.play(1);
  for (const one of [player, mate]) await renew(one);
  const names = await namesIn(gameId);
  expect(names).toContain(player.nickname);
  expect(names).not.toContain(former);
});

it('declares the games that a rename took before the import reached them', async () => {
  const player = addPlayer({ games: 5 });
  await renew(player);
  player.play(35, { startedAt: new Date(Date.now() - 2 * HOUR_MS) });
  const gate = services.sim.hold({ kind: 'games', next: 'any' });
  await click(player);
  await gate.arrived;
  rename(player);
  gate.release();
  await services.idle();
  player.play(1);
  await renew(player);
  const [[from]] = await blindSpots(player);
  expect(from).toBeLessThan(Date.parse(player.history().at(-6).startedAt));
});

it('declares a blind spot from the last renewal to the first game under a new name', async () => {
  services.sim.behaviour.renameKeepsOldGames = false;
  const player = addPlayer({ games: 3 });
  const { at } = await renew(player);
  rename(player);
  const to = Math.floor(Date.now() / 1000 + 60) * 1000;
  player.play(1, { row: { startDtm: new Date(to).toISOString().replace('Z', '+0000') } });
  await renew(player);
  expect(await blindSpots(player)).toEqual([[at, to]]);
});
