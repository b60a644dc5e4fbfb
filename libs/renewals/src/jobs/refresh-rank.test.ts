import { Documents } from '@restat/db';
import { Standings } from '@restat/players';
import { expect, it } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';

const { services, addPlayer, click, renew, stored } = useRenewals();

it('asks for the ladder rank only after a ranked game, and never before answering', async () => {
  const { sim, config, store } = services;
  const player = addPlayer({ games: 3, rp: 8400 });
  const standings = new Standings(config.TIER_LINES, new Documents(store.db));
  const standing = async () => standings.latest((await stored(player)).state);
  const asked = () => sim.calls.filter(({ kind }) => kind === 'rank');

  const gate = sim.hold({ kind: 'rank' });
  expect(await click(player)).toMatchObject({ status: 'renewed' });
  expect(await standing()).toMatchObject({ rp: 8400, ladderRank: null, tier: { name: 'mythril' } });
  gate.release();
  await services.idle();
  expect(await standing()).toMatchObject({ rp: 8400, ladderRank: 1, tier: { name: 'immortal' } });

  player.play(1, { mode: 'normal' });
  await renew(player);
  expect(asked()).toHaveLength(1);
  player.play(1, { mode: 'ranked' });
  await renew(player);
  expect(asked()).toHaveLength(2);
  expect(await standing()).toMatchObject({ rp: player.rp });
});
