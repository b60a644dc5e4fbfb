import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, freePort, runCommand, startNginxRtmp } from '@restat/testing';
import { expect, it, onTestFinished } from 'vitest';
import { issueChannel, sessionsOf } from './channel.ts';
import { SiteClient } from './site-client.ts';
import { HOOK_SECRET } from './stack.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

const GRACE_MS = 6000;

async function broadcastStack() {
  const stack = await ownStack({
    roles: ['worker', 'scheduler'],
    env: { LIVE_GRACE_SECONDS: String(GRACE_MS / 1000) },
  });
  const apiPorts = [await freePort(), await freePort()];
  const startApis = () =>
    Promise.all(apiPorts.map((port) => stack.start('api', { PORT: String(port) })));
  const site = new SiteClient((await startApis())[0].url);
  const nginx = await startNginxRtmp({ apiPorts, hookSecret: HOOK_SECRET });
  onTestFinished(() => nginx.stop());
  const ffmpeg = await findProgram('ffmpeg');
  stack.sim.addPlayer('Streamer', { games: 1 });
  const channel = await issueChannel(site, 'Streamer');

  function publish(key = channel.streamKey) {
    const source =
      '-loglevel error -re -f lavfi -i testsrc=size=160x90:rate=10 -t 120 -c:v flv -f flv'.split(
        ' ',
      );
    const stream = runCommand(
      [ffmpeg.path, ...source, `${nginx.rtmpUrl}/${channel.channel}?key=${key}`],
      { env: { ...process.env, ...ffmpeg.env } },
    );
    onTestFinished(() => stream.end('SIGKILL'));
    return stream;
  }
  const connections = (count) =>
    until(
      `${count} connections`,
      async () =>
        (await site.admin.get('/api/admin/status')).body.redis.sessions[0].connections === count,
    );
  const endings = () =>
    stack.processes.flatMap(({ lines }) => lines).filter(({ msg }) => msg === 'live session ended');

  /** The end is due after the grace, or at `readyAt` if no scheduler led until then. */
  async function expectOneEnd(live, readyAt = 0) {
    const { time } = await until('the session ends', () => endings()[0]);
    const sessions = await sessionsOf(site, 'Streamer');
    expect(sessions).toMatchObject([{ ...live, endedAt: expect.any(String) }]);
    const graceOverAt = Date.parse(sessions[0].endedAt) + GRACE_MS;
    expect(time).toBeGreaterThanOrEqual(graceOverAt);
    expect(time - Math.max(graceOverAt, readyAt)).toBeLessThan(1000);
    expect(endings()).toHaveLength(1);
    expect((await site.profile('Streamer')).live).toBeNull();
  }
  return { stack, site, nginx, channel, startApis, publish, connections, expectOneEnd };
}

it(
  'keeps one session across a dropped connection, and ends it after the grace',
  { timeout: 60_000 },
  async () => {
    const { stack, site, nginx, channel, publish, connections, expectOneEnd } =
      await broadcastStack();
    expect(await publish('wrong').exitCode).not.toBe(0);

    const first = publish();
    await connections(1);
    const { live } = await site.profile('Streamer');
    await first.end('SIGKILL');
    await connections(0);
    const second = publish();
    await connections(1);
    await sleep(GRACE_MS);
    expect((await site.profile('Streamer')).live).toEqual(live);

    await second.end();
    await expectOneEnd(live);
    const logs = nginx.logs() + stack.processes.map((role) => role.output()).join();
    for (const secret of [channel.streamKey, HOOK_SECRET]) expect(logs).not.toContain(secret);
  },
);

it('does the same when the API and the scheduler are killed', { timeout: 90_000 }, async () => {
  const { stack, site, startApis, publish, connections, expectOneEnd } = await broadcastStack();
  const killAll = () =>
    Promise.all(
      [...stack.running('api'), ...stack.running('scheduler')].map((role) => role.kill()),
    );
  const first = publish();
  await connections(1);
  const { live } = await site.profile('Streamer');
  await first.end('SIGKILL');
  await connections(0);
  await killAll();
  await startApis();
  const second = publish();
  await connections(1);

  // Long enough for an update to find nobody there.
  await killAll();
  expect(await Promise.race([second.exitCode, sleep(12_000, 'still broadcasting')])).toBe(
    'still broadcasting',
  );
  await startApis();
  await second.end();
  await connections(0);
  await killAll();
  await sleep(GRACE_MS);
  await startApis();
  const { time } = await (await stack.start('scheduler')).logged({ msg: 'leading' });
  await expectOneEnd(live, time);
});
