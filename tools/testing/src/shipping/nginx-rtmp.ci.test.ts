import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { findProgram, freePort, startNginxRtmp } from '../index.ts';

const hookSecret = 'the-hook-secret';
const streamKey = 'the-stream-key';
const soon = { timeout: 40_000 };

/** nginx-rtmp in front of a stand-in for the API, which answers each hook with `answer(call)`. */
async function setUp(onTestFinished, answer, { deadPorts = [], playFrom } = {}) {
  const hooks = [];
  const api = createServer(async (request, response) => {
    const form = new URLSearchParams(await text(request));
    hooks.push({ method: request.method, path: request.url, ...Object.fromEntries(form) });
    const status = answer(form.get('call'));
    if (status) response.writeHead(status, { location: '/login' }).end();
  }).listen(0, '127.0.0.1');
  await once(api, 'listening');
  const nginx = await startNginxRtmp({
    apiPorts: [...deadPorts, api.address().port],
    hookSecret,
    playFrom,
  });
  const stopApi = () => void api.close().closeAllConnections();

  const ffmpeg = await findProgram('ffmpeg');
  const run = (args) => {
    const child = spawn(ffmpeg.path, args.split(' '), { env: ffmpeg.env, stdio: 'ignore' });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
  const url = `${nginx.rtmpUrl}/channel`;
  const publish = () => run(`-re -f lavfi -i testsrc=64x64:5 -g 1 -f flv ${url}?key=${streamKey}`);
  const watch = () => run(`-probesize 32 -i ${url} -frames:v 1 -f null -`);
  onTestFinished(async () => {
    const logs = nginx.logs();
    stopApi();
    await nginx.stop();
    expect(logs).not.toMatch(new RegExp(`${hookSecret}|${streamKey}`));
  });
  const updatesLogged = () => nginx.logs().match(/\/update/g)?.length ?? 0;
  return { hooks, publish, watch, stopApi, updatesLogged };
}

test.concurrent('hooks reach a living replica, with the secret and the key', async (t) => {
  const { hooks, publish } = await setUp(t.onTestFinished, () => 204, {
    deadPorts: [await freePort()],
  });
  const broadcast = publish();
  await t.expect.poll(() => hooks.length, soon).toBe(2);
  broadcast.kill('SIGKILL');
  await t.expect.poll(() => hooks.length, soon).toBe(3);
  const common = { method: 'POST', path: `/hooks/nginx-rtmp/${hookSecret}`, name: 'channel' };
  t.expect(hooks).toMatchObject([
    { ...common, call: 'publish', key: streamKey },
    { ...common, call: 'update_publish', key: streamKey },
    { ...common, call: 'publish_done' },
  ]);
});

test.concurrent.for([
  ['refuses', 403],
  ['fails', 503],
  ['redirects', 302],
  ['hangs', undefined],
])('nobody can publish while Restat %s', async ([, status], t) => {
  const { hooks, publish } = await setUp(t.onTestFinished, () => status);
  const [exitCode] = await once(publish(), 'exit');
  t.expect(exitCode).not.toBe(0);
  t.expect(hooks.map(({ call }) => call)).toEqual(['publish']);
});

test.concurrent.for([
  ['fails', 500],
  ['does not know the secret', 404],
  ['hangs', undefined],
  ['is down', 'down'],
])('a broadcast goes on while Restat %s', { timeout: 60_000 }, async ([, status], t) => {
  const rtmp = await setUp(t.onTestFinished, (call) => (call === 'publish' ? 204 : status));
  const broadcast = rtmp.publish();
  await t.expect.poll(() => rtmp.hooks.length, soon).toBeGreaterThan(0);
  if (status === 'down') rtmp.stopApi();
  await t.expect.poll(rtmp.updatesLogged, soon).toBe(2);
  t.expect(broadcast.exitCode).toBeNull();
});

test.concurrent('a 403 to an update cuts the broadcast', async (t) => {
  const { hooks, publish } = await setUp(t.onTestFinished, (call) =>
    call === 'publish' ? 204 : 403,
  );
  await once(publish(), 'exit');
  t.expect(hooks.slice(0, 2).map(({ call }) => call)).toEqual(['publish', 'update_publish']);
});

test.concurrent.for([
  ['this machine may watch', undefined, true],
  ['an address that is not listed may not watch', '127.0.0.9', false],
])('%s', async ([, playFrom, allowed], t) => {
  const { hooks, publish, watch } = await setUp(t.onTestFinished, () => 204, { playFrom });
  publish();
  await t.expect.poll(() => hooks.length, soon).toBeGreaterThan(0);
  const [exitCode] = await once(watch(), 'exit');
  t.expect(exitCode === 0).toBe(allowed);
});
