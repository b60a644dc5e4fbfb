import { findPlayer, playersFeature } from '@restat/players';
import { renewalsFeature } from '@restat/renewals';
import { MINUTE_MS } from '@restat/stats';
import { jobId, renewalId, workFeature } from '@restat/work';
import { eventually, ownServices, until } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { liveFeature } from './live-feature.ts';
import { LiveSessions } from './live-sessions.ts';

it('renews again five minutes after a stream, whatever was renewed meanwhile', async () => {
  const services = await ownServices([workFeature, playersFeature, renewalsFeature, liveFeature], {
    env: { PERIODIC_RENEWAL: 'on', LIVE_GRACE_SECONDS: '0' },
  });
  const { sim, store, config } = services;
  services.startWorker();
  await services.startDuties([liveFeature]);
  const player = sim.addPlayer('Streamer', { games: 1 });
  const { playerId } = await services.request(jobId('lookup', 'Streamer'));

  const live = new LiveSessions(store, config);
  await live.heard({ kind: 'channel', playerId }, 'stream');
  await live.left({ kind: 'channel', playerId }, 'stream');
  const task = `second-look:${playerId}`;
  await until(() => live.tasks.dueInMs(task));
  await services.request(renewalId(playerId));
  await services.idle();
  expect((await live.tasks.dueInMs(task)) / MINUTE_MS).toBeCloseTo(5, 0);

  const [gameId] = player.play(1);
  await live.tasks.schedule(task, 0);
  await eventually(async () => (await findPlayer(store, 'Streamer')).state.renewal.ids).toContain(
    gameId,
  );
});
