import { figuresFeature, loadCharacterSums } from '@restat/figures';
import { matchesFeature } from '@restat/matches';
import { findPlayer, playersFeature } from '@restat/players';
import { renewalsFeature } from '@restat/renewals';
import { lastDays, sumOf } from '@restat/stats';
import { jobId } from '@restat/work';
import { eventually, ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { erase } from './erase.ts';
import { erasureFeature } from './erasure-feature.ts';

it('counts once, and erases both, when a rename without userCode stores a person twice', async () => {
  const services = await ownServices([
    erasureFeature,
    playersFeature,
    matchesFeature,
    figuresFeature,
    renewalsFeature,
  ]);
  const { sim, store } = services;
  services.startWorker();
  await services.startDuties();
  Object.assign(sim.behaviour, { userCode: false, renameKeepsOldGames: true });
  const player = sim.addPlayer('Former', { games: 4, mode: 'loneWolf' });
  async function counted() {
    const sums = await loadCharacterSums(store.db, { mode: 'loneWolf', ...lastDays(90) });
    return sumOf(sums, ({ games }) => games);
  }

  await services.request(jobId('lookup', 'Former'));
  player.rename('Latter');
  await services.request(jobId('lookup', 'Latter'));
  await services.flushed();
  expect(await counted()).toBe(4);

  await erase(services, 'Latter');
  expect(await findPlayer(store, 'Former')).toBeNull();
  await eventually(counted).toBe(0);
});
