import { expect, it, onTestFinished } from 'vitest';
import { playerPath, SiteClient } from './site-client.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchPlayer } from './watch.ts';

const stack = sharedStack({
  roles: ['api', 'api', 'worker', 'scheduler'],
  env: { OPS_PORT: '0', TZ: 'America/Sao_Paulo' },
});
const replica = (index) => new SiteClient(stack.running('api')[index].url);

async function waitingRequests() {
  const pages = await Promise.all(
    stack.running('api').map(async (api) => (await fetch(`${api.opsUrl}/metrics`)).text()),
  );
  return pages.reduce(
    (sum, page) => sum + Number(/^restat_waiting_requests\S* (\d+)/m.exec(page)[1]),
    0,
  );
}

it('shows new games at once, on every replica', async () => {
  const ann = stack.sim.addPlayer('Ann', { games: 4 });
  expect((await stack.site.get(playerPath('Ann'))).body.code).toBe('player_not_stored');
  expect((await stack.site.renew('Ann')).body).toMatchObject({ status: 'renewed', newGames: 4 });
  expect(await replica(1).games('Ann')).toMatchObject(ann.history());

  ann.play(3);
  const renewed = { status: 'renewed', newGames: 3 };
  expect((await stack.site.renew('Ann')).body).toMatchObject(renewed);
  expect(await replica(1).games('Ann')).toMatchObject(ann.history());
  expect((await replica(1).profile('Ann')).history).toMatchObject({ games: 7, complete: true });
  expect((await replica(1).get(playerPath('Ann', '/renewal'))).body).toMatchObject(renewed);
});

it('goes through LPUSH, BRPOP, HSET, SADD, PUBLISH and SPOP', async () => {
  stack.sim.addPlayer('Monitored', { games: 2 });
  const monitor = await stack.store.redis.monitor();
  onTestFinished(() => monitor.disconnect());
  const seen = new Set();
  monitor.on('monitor', (_time, [command]) => seen.add(command.toUpperCase()));
  await stack.site.renew('Monitored');
  await expect
    .poll(() => [...seen], { timeout: 10_000 })
    .toEqual(expect.arrayContaining(['LPUSH', 'BRPOP', 'HSET', 'SADD', 'PUBLISH', 'SPOP']));
});

it('answers a crowd on both replicas with one renewal, and leaves no waiter or listener', async () => {
  const player = stack.sim.addPlayer('Crowded');
  const subscriptions = async () =>
    (await stack.store.redis.client('LIST')).match(/ sub=[1-9]\d*/g).sort();
  const before = await subscriptions();

  for (const calls of [['lookup', 'games'], ['games']]) {
    player.play(2);
    await stack.idle();
    stack.sim.calls.length = 0;
    const gate = stack.sim.hold({ kind: 'games' });
    const clicks = Array.from({ length: 150 }, (_, index) => replica(index % 2).renew('Crowded'));
    await until('all are waiting', async () => (await waitingRequests()) === clicks.length);
    gate.release();
    for (const answer of await Promise.all(clicks))
      expect(answer).toMatchObject({ status: 200, body: { newGames: 2 } });
    expect(stack.sim.calls.map(({ kind }) => kind)).toEqual(calls);
  }
  expect(await waitingRequests()).toBe(0);
  expect(await subscriptions()).toEqual(before);
  for (const api of stack.running('api')) expect(api.output()).not.toContain('MaxListeners');
});

it('is pushed to everyone who has the profile open, and to one who comes back', async () => {
  stack.sim.addPlayer('Watched', { games: 2 });
  const watcher = await watchPlayer(replica(1).url, ' Watched ');
  expect(watcher.updates).toEqual([{ nickname: 'Watched', renewal: null, version: null }]);
  const gate = stack.sim.hold({ kind: 'games' });
  expect((await replica(0).renew('Watched', '?wait=0')).status).toBe(202);
  await watcher.sees({ renewal: { status: 'running' } });
  gate.release();
  await watcher.sees({ renewal: { status: 'renewed', newGames: 2 }, version: expect.any(String) });
  const returning = await watchPlayer(replica(0).url, 'Watched');
  expect(returning.updates[0].renewal).toMatchObject({ status: 'renewed', newGames: 2 });
});

it('has one id in the reply and in the logs of API and worker', async () => {
  stack.sim.addPlayer('Traced', { games: 1 });
  const traceId = (await stack.site.renew('Traced')).headers.get('x-request-id');
  const [[api], [worker]] = [stack.running('api'), stack.running('worker')];
  expect(await api.logged({ traceId })).toMatchObject({ job: 'lookup:Traced' });
  expect(await worker.logged({ traceId })).toMatchObject({ result: 'renewed' });
});

it.each([
  ['Spaced', '  Spaced\u3000'],
  ['한글이름', '한글이름'.normalize('NFD')],
  ['がんばる', 'がんばる'.normalize('NFD')],
  ['0042', '0042'],
  ['20471', '２０４７１'],
  ['Pasted', '\u200bPasted\n'],
  ['葛城', '\u3000葛\u{e0100}城\u061c'],
  ['\uf9dc\u2f08', '\uf9dc\u2f08'],
])('finds %s as people type it', async (nickname, typed) => {
  const player = stack.sim.addPlayer(nickname, { games: 1 });
  expect((await stack.site.renew(typed)).body).toMatchObject({ nickname, newGames: 1 });
  expect(await stack.site.games(typed)).toMatchObject(player.history());
});

it('takes a name as it is typed when asked to, though another letter case is stored', async () => {
  stack.sim.behaviour.caseSensitiveLookup = true;
  onTestFinished(() => void (stack.sim.behaviour.caseSensitiveLookup = false));
  for (const nickname of ['ECHO', 'echo']) stack.sim.addPlayer(nickname, { games: 1 });
  await stack.site.renew('ECHO');
  expect((await stack.site.renew('echo')).body.nickname).toBe('ECHO');
  expect((await stack.site.renew('echo', '?exact=1')).body.nickname).toBe('echo');
});

it.each([
  ['', 'nickname_empty'],
  ['%20%20', 'nickname_empty'],
  ['x'.repeat(300), 'nickname_too_long'],
  ['a%00b', 'nickname_control_character'],
  ['%ED%A0%80', 'invalid_request'],
])('refuses bad nickname %#, with no call', async (encoded, code) => {
  await stack.idle();
  stack.sim.calls.length = 0;
  const { status, body, headers } = await stack.site.post(`/api/players/${encoded}/renew`);
  expect([status, body.code]).toEqual([400, code]);
  expect(headers.get('content-type')).toContain('application/problem+json');
  expect(stack.sim.calls).toEqual([]);
});

it("tells of a rename's blind spot, and publishes neither former name nor user code", async () => {
  const { sim, site } = stack;
  const player = sim.addPlayer('Former', { games: 1 });
  const from = (await site.renew('Former')).body.renewedAt;
  player.rename('Latter');
  const to = new Date(Math.floor(Date.now() / 1000 + 60) * 1000).toISOString();
  player.play(1, { row: { startDtm: to.replace('Z', '+0000') } });
  await site.renew('Latter');
  const profile = await site.profile('Latter');
  expect(profile.history.blindSpots).toEqual([{ from, to }]);
  expect((await site.get(playerPath('Former'))).status).toBe(404);

  const oldGame = `/api/games/${player.history().at(-1).gameId}`;
  await site.post(`${oldGame}/renew`);
  const game = JSON.stringify(await site.get(oldGame));
  expect(game).toContain('Latter');
  for (const secret of ['"Former"', player.userCode])
    expect(game + JSON.stringify(profile)).not.toContain(secret);
});

it('answers a failure with its own status and code, and still shows what is stored', async () => {
  const { sim, site } = stack;
  async function expectFailure(nickname, status, code) {
    expect(await site.renew(nickname)).toMatchObject({ status, body: { code } });
    const { body } = await site.get(playerPath(nickname, '/renewal'));
    expect(body).toEqual({ status: 'failed', reason: code });
    await stack.running('worker')[0].logged({ result: code });
    expect(await site.games('Known')).toHaveLength(2);
  }
  sim.addPlayer('Known', { games: 2 });
  await site.renew('Known');
  await expectFailure('Nobody', 404, 'player_not_found');
  sim.behaviour.maintenance = true;
  await expectFailure('Newcomer', 503, 'game_maintenance');
  sim.behaviour.maintenance = false;
  sim.fail({ nickname: 'Known', fault: 'http500', times: 3 });
  await expectFailure('Known', 503, 'upstream_down');
  sim.setKey('another');
  await expectFailure('Known', 503, 'bad_api_key');
  sim.setKey(undefined);
  await until('a call is answered', async () => (await site.renew('Known')).status === 200);
});
