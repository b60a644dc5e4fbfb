import { LiveSessions } from '@restat/live';
import { findPlayer } from '@restat/players';
import { renewalId } from '@restat/work';
import { expect, it, onTestFinished } from 'vitest';
import { issueChannel, postHook } from './channel.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const stack = sharedStack({ env: { PERIODIC_RENEWAL: 'on', LIVE_GRACE_SECONDS: '0' } });

const idOf = async (nickname) => (await findPlayer(stack.store, nickname)).id;

it('keeps the interval of a periodic renewal that meets maintenance', async () => {
  const { queue, schedule } = stack.services;
  stack.sim.addPlayer('Witness', { games: 1 });
  const player = stack.sim.addPlayer('Regular', { games: 1 });
  await Promise.all(['Witness', 'Regular'].map((nickname) => stack.site.renew(nickname)));
  await stack.flushed();
  const id = renewalId(await idOf('Regular'));
  player.invalidateTokens();
  stack.sim.behaviour.maintenance = true;
  onTestFinished(() => void (stack.sim.behaviour.maintenance = false));

  await schedule.schedule(id, 0);
  await expect
    .poll(() => queue.status(id), { timeout: 10_000 })
    .toMatchObject({ outcome: { reason: 'game_maintenance' } });
  const minutes = (await until('it is scheduled', () => schedule.dueInMs(id))) / 60_000;
  expect(minutes).toBeGreaterThan(26);
  expect(minutes).toBeLessThanOrEqual(30);
});

it('keeps the interval of a periodic renewal that gives up', async () => {
  const { queue, schedule } = stack.services;
  stack.sim.addPlayer('Unlucky', { games: 1 });
  await stack.site.renew('Unlucky');
  await stack.flushed();
  const id = renewalId(await idOf('Unlucky'));
  stack.sim.fail({ nickname: 'Unlucky', fault: 'http500', times: Infinity });
  onTestFinished(() => stack.sim.clearFaults());

  await schedule.schedule(id, 0);
  await until('it is to be retried', async () => (await queue.stats()).retrying > 0);
  // A click that joins it cuts its retries from half an hour to seconds.
  expect((await stack.site.renew('Unlucky')).body.code).toBe('upstream_down');
  expect(await queue.deadLetters()).toMatchObject([{ id }]);
  const minutes = (await schedule.dueInMs(id)) / 60_000;
  expect(minutes).toBeGreaterThan(26);
  expect(minutes).toBeLessThanOrEqual(30);
});

it('renews again five minutes after a stream, whatever was renewed meanwhile', async () => {
  const player = stack.sim.addPlayer('Streamer', { games: 1 });
  const channel = await issueChannel(stack.site, 'Streamer');
  await postHook(stack.url, 'publish', channel, 1);
  await postHook(stack.url, 'publish_done', channel, 1);
  const { tasks } = new LiveSessions(stack.store, stack.services.config);
  const task = `second-look:${await idOf('Streamer')}`;
  await until('the session has ended', () => tasks.dueInMs(task));
  await stack.site.renew('Streamer');
  await stack.idle();
  expect((await tasks.dueInMs(task)) / 60_000).toBeCloseTo(5, 0);

  player.play(1);
  await tasks.schedule(task, 0);
  await until(
    'the late game is there',
    async () => (await stack.site.games('Streamer')).length === 2,
  );
});
