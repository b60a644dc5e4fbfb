import { findPlayer } from '@restat/players';
import { renewalId } from '@restat/work';
import { describe, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { ownStack, sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchPlayer } from './watch.ts';

const KEY = 'a-key-that-must-stay-secret';

describe('failures are told apart', () => {
  const stack = sharedStack({
    env: { ER_API_KEY: KEY, ER_API_TIMEOUT_SECONDS: '1' },
    simulator: { key: KEY },
  });
  const logged = (result) => stack.running('worker')[0].logged({ result });

  async function expectFailure(nickname, status, code) {
    expect(await stack.site.renew(nickname)).toMatchObject({ status, body: { code } });
    expect((await stack.site.get(playerPath(nickname, '/renewal'))).body).toEqual({
      status: 'failed',
      reason: code,
    });
    await logged(code);
    expect(await stack.site.games('Known')).toHaveLength(2);
  }

  it('no such player', async () => {
    stack.sim.addPlayer('Known', { games: 2 });
    await stack.site.renew('Known');
    await expectFailure('Nobody', 404, 'player_not_found');
  });

  it('no recent games', async () => {
    stack.sim.addPlayer('Dormant');
    expect((await stack.site.renew('Dormant')).body).toMatchObject({
      newGames: 0,
      noRecentGames: true,
    });
    expect((await stack.site.profile('Dormant')).history).toMatchObject({
      games: 0,
      complete: true,
    });
    await logged('no_recent_games');
  });

  it('maintenance, during which known players still renew', async () => {
    stack.sim.addPlayer('Newcomer', { games: 1 });
    stack.sim.behaviour.maintenance = true;
    await expectFailure('Newcomer', 503, 'game_maintenance');
    expect((await stack.site.renew('Known')).status).toBe(200);
    stack.sim.behaviour.maintenance = false;
    await until('it is over', async () => (await stack.site.renew('Newcomer')).status === 200);
  });

  it.each([
    ['full-width digits', '２０４７１', '20471'],
    ['full-width letters', 'Ｏｗｌ７', 'Owl7'],
    ['half-width kana', 'ｶﾞﾝﾀﾞﾑ', 'ガンダム'],
    ['styled letters', '𝐁𝐨𝐥𝐝', 'Bold'],
    ['invisible marks', '\u3000葛\u{e0100}城\u061c', '葛城'],
    ['a rare Han character', '\uf9e1白', '\uf9e1白'],
  ])('a name with %s is no wrong name', async (_, typed, nickname) => {
    stack.sim.addPlayer(nickname, { games: 1 });
    expect((await stack.site.renew(typed)).body).toMatchObject({ status: 'renewed', nickname });
  });

  it.each(['html', 'hang', 'halfBody', 'reset', 'huge', 'forbidden'])(
    'one %s is retried within the same request',
    async (fault) => {
      stack.sim.fail({ fault });
      expect((await stack.site.renew('Known')).status).toBe(200);
    },
  );

  it('upstream down, which leaves a dead letter to retry', async () => {
    stack.sim.fail({ nickname: 'Known', fault: 'http500', times: Infinity });
    await expectFailure('Known', 503, 'upstream_down');
    stack.sim.clearFaults();
    const [letter] = (await stack.site.admin.get('/api/admin/status')).body.redis.deadLetters;
    expect(letter.reason).toContain('HTTP 500');
    expect(
      (await stack.site.admin.post('/api/admin/dead-letters/retry', { id: letter.id })).status,
    ).toBe(204);
    await stack.idle();
    expect((await stack.site.get(playerPath('Known', '/renewal'))).body.status).toBe('renewed');
  });

  it('a bad key, which no log or reply repeats', async () => {
    stack.sim.setKey('another');
    await expectFailure('Known', 503, 'bad_api_key');
    stack.sim.setKey(KEY);
    await until('a call is answered', async () => (await stack.site.renew('Known')).status === 200);
    const { state } = await findPlayer(stack.store, 'Known');
    const everything = [
      ...stack.processes.map((role) => role.output()),
      JSON.stringify(await stack.site.admin.get('/api/admin/status')),
    ].join();
    for (const secret of [KEY, state.token.value, state.userCode])
      expect(everything).not.toContain(secret);
  });

  it('throttling, which costs no attempt', async () => {
    stack.sim.behaviour.throttleStatus = 403;
    const watcher = await watchPlayer(stack.url, 'Known');
    stack.sim.fail({ fault: 'throttle', times: 3 });
    const { status, headers } = await stack.site.renew('Known');
    expect(status).toBe(200);
    await stack
      .running('worker')[0]
      .logged({ traceId: headers.get('x-request-id'), result: 'renewed', attempt: 1 });
    expect(watcher.updates.map(({ renewal }) => renewal.reason)).toContain('throttled');
  });
});

it('looks a name up again only so often', async () => {
  const stack = await ownStack({ env: { RENEW_COOLDOWN_SECONDS: '2' } });
  const lookups = (nickname) =>
    stack.sim.calls.filter((call) => call.kind === 'lookup' && call.nickname === nickname).length;
  stack.sim.addPlayer('Quiet');
  for (let click = 0; click < 3; click++) await stack.site.renew('Quiet');
  expect(lookups('Quiet')).toBe(1);
  await until(
    'the cooldown is over',
    async () => (await stack.site.renew('Quiet')).body.status === 'renewed',
  );
  expect(lookups('Quiet')).toBe(2);

  const { id } = await findPlayer(stack.store, 'Quiet');
  stack.sim.calls.length = 0;
  await stack.services.queue.push(renewalId(id), { lane: 'background' });
  await stack.idle();
  expect(stack.sim.calls.map(({ kind }) => kind)).toEqual(['games']);

  expect((await stack.site.renew('Soon')).status).toBe(404);
  stack.sim.addPlayer('Soon', { games: 1 });
  expect((await stack.site.renew('Soon')).status).toBe(404);
  await until('the miss is forgotten', async () => (await stack.site.renew('Soon')).status === 200);
});

it('renews active players sooner than dormant ones, and rebuilds the schedule after a wipe', async () => {
  const stack = await ownStack({ env: { PERIODIC_RENEWAL: 'on' } });
  const { schedule, queue } = stack.services;
  const active = stack.sim.addPlayer('Active', { games: 1 });
  stack.sim.addPlayer('Dormant').play(1, { startedAt: new Date(Date.now() - 60 * 86_400_000) });
  await stack.site.renew('Active');
  await queue.push('lookup:Dormant', { lane: 'import' });
  await stack.flushed();
  const [activeId, dormantId] = await Promise.all(
    ['Active', 'Dormant'].map(async (name) => renewalId((await findPlayer(stack.store, name)).id)),
  );
  const dueInHours = async (id) => ((await schedule.dueInMs(id)) ?? NaN) / 3_600_000;

  await stack.store.redis.flushall();
  await until('the schedule is back', () => schedule.dueInMs(dormantId));
  expect(await dueInHours(activeId)).toBeLessThanOrEqual(0.5);
  expect(await dueInHours(dormantId)).toBeGreaterThan(10 * 24);

  await stack.idle();
  stack.sim.calls.length = 0;
  await watchPlayer(stack.url, 'Dormant');
  await until(
    'the view brings the renewal forward',
    async () => (await dueInHours(dormantId)) <= 0.5,
  );
  expect(stack.sim.calls.filter(({ nickname }) => nickname === 'Dormant')).toEqual([]);

  active.play(2);
  await schedule.schedule(activeId, 0);
  await until(
    'the new games arrive unasked',
    async () => (await stack.site.games('Active')).length === 3,
  );
});
