import { jobId } from '@restat/work';
import { expect, it } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';

const { services, addPlayer, renew, flush, stored, historyOf, expectComplete } = useRenewals();

/** The player's list had left a game out, and by now it lies too deep for a renewal to see. */
async function historyWithHole() {
  const [player, mate] = [addPlayer({ games: 2 }), addPlayer()];
  const [gameId] = player.play(1, { with: [mate], late: true });
  for (const count of [6, 5]) {
    player.play(count);
    await renew(player);
  }
  player.publishLateRows();
  await renew(player);
  await flush();
  expect((await historyOf(player)).games).toHaveLength(13);
  return { player, mate, gameId };
}

it("finds a game that a player's list left out by a second look", async () => {
  const { player } = await historyWithHole();
  await services.request(jobId('recheck', (await stored(player)).id), 'import');
  await services.idle();
  await expectComplete(player);
});

it.each([true, false])(
  "finds it through a teammate's game page, with user codes: %s",
  async (userCode) => {
    services.sim.behaviour.userCode = userCode;
    const { player, mate, gameId } = await historyWithHole();
    await renew(mate);
    await services.request(jobId('game', gameId));
    await services.idle();
    await expectComplete(player);
  },
);
