import { catalogFeature } from '@restat/catalog';
import { MINUTE_MS } from '@restat/stats';
import { eventually } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { playerPath, sharedApi } from '../api.fixture.ts';

const site = sharedApi({ env: { PERIODIC_RENEWAL: 'on', TRACK_TOP_PLAYERS: '0' } });
const standing = async (nickname) => (await site.get(playerPath(nickname))).standing;
const board = () => site.get('/api/leaderboard');

it("stops passing a season's standings and boards as current once the next one's games arrive", async () => {
  const { seasonId } = site.sim;
  await site.run('catalog');
  await site.addStored('Resting', { games: 1, rp: 5000 });
  await site.run('leaderboard');
  expect(await standing('Resting')).toMatchObject({ seasonId, seasonOver: false });
  expect(await board()).toMatchObject({ seasonId, final: false, renewable: false });

  const eager = site.sim.addPlayer('Eager');
  const startedAt = new Date(Date.now() - MINUTE_MS);
  eager.play(2, { mode: 'ranked', startedAt, row: { seasonId: seasonId + 2 } });
  await site.renew(eager);
  await site.startDuties([catalogFeature]);
  await eventually(() => standing('Resting')).toMatchObject({
    seasonId,
    seasonOver: true,
    nextDivision: null,
  });
  expect(await standing('Eager')).toMatchObject({ seasonId: seasonId + 2, seasonOver: false });
  expect(await site.get('/api/catalog')).toMatchObject({ currentSeasonId: seasonId + 2 });

  await site.run('leaderboard');
  expect(await board()).toMatchObject({ seasonId, final: true });
});
