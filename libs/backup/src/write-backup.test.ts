import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { erase, erasureFeature, finishScrubbing } from '@restat/erasure';
import { matchesFeature } from '@restat/matches';
import { playersFeature } from '@restat/players';
import { flushBatch, readLobby, renewalsFeature, saveLobby } from '@restat/renewals';
import { workFeature } from '@restat/work';
import { ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { writeBackup } from './write-backup.ts';

it('holds nothing of a person who is hidden but not yet scrubbed', async () => {
  const features = [workFeature, erasureFeature, playersFeature, matchesFeature, renewalsFeature];
  const services = await ownServices(features);
  const { sim, store, config } = services;
  const [gameId] = sim.addPlayer('Vanisher').play(1, { with: [sim.addPlayer('Mate')] });
  await saveLobby(store, readLobby(gameId, JSON.parse(sim.lobbyBody(gameId)).userGames, true));
  await flushBatch(services);
  await erase(services, 'Vanisher');

  const file = new PassThrough();
  const source = {
    databaseUrl: config.DATABASE_URL,
    features,
    scrub: () => finishScrubbing(services),
  };
  const [written] = await Promise.all([text(file.pipe(createGunzip())), writeBackup(source, file)]);
  expect([written.includes('Mate'), written.includes('Vanisher')]).toEqual([true, false]);
});
