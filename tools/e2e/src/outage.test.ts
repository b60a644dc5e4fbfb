import { findPlayer } from '@restat/players';
import { renewalId } from '@restat/work';
import { it, vi } from 'vitest';
import { playerPath } from './site-client.ts';
import { ownStack } from './test-stack.ts';
import { until } from './until.ts';

// Four stacks start at once, and then wait for probes.
vi.setConfig({ testTimeout: 60_000 });

const outageOf = async (stack) => (await stack.services.verdict.read()).outage;
const callsFor = (stack, start) =>
  stack.sim.calls.filter(({ nickname }) => nickname?.startsWith(start));

it.concurrent('tells 60 visitors of an outage with a few calls of a personal key', async (test) => {
  const stack = await ownStack({ env: { ER_API_RPS: undefined } }, test);
  const nicknames = Array.from({ length: 60 }, (_, index) => `Visitor${index}`);
  stack.sim.addPlayer('Visitor0', { games: 1 });
  stack.sim.fail({ fault: 'html', times: Infinity });

  const replies = await Promise.all(nicknames.map((nickname) => stack.site.renew(nickname)));
  test.expect(new Set(replies.map(({ body }) => body.code))).toEqual(new Set(['upstream_down']));
  test.expect(callsFor(stack, 'Visitor').length).toBeLessThanOrEqual(4);
  test.expect((await stack.services.queue.stats()).deadLetters).toBe(0);

  stack.sim.clearFaults();
  await until('a probe finds the recovery', async () => (await outageOf(stack)) === null);
  test.expect((await stack.site.renew('Visitor0')).body.status).toBe('renewed');
});

it.concurrent(
  'keeps a lone live renewal ready through an outage, and runs it after',
  async (test) => {
    const stack = await ownStack({}, test);
    const { queue } = stack.services;
    const player = stack.sim.addPlayer('Streamer', { games: 1 });
    await stack.site.renew('Streamer');
    await stack.idle();
    const id = renewalId((await findPlayer(stack.store, 'Streamer')).id);
    stack.sim.fail({ fault: 'forbidden', times: Infinity });
    await queue.push(id, { lane: 'live' });
    await until('the key is blamed', async () => (await outageOf(stack)) === 'bad_api_key');
    await until('it waits in its lane', async () => (await queue.status(id)).state === 'queued');

    player.play(1);
    stack.sim.clearFaults();
    await until('the game is there', async () => (await stack.site.games('Streamer')).length === 2);
  },
);

it.concurrent("does not take one player's broken page for an outage", async (test) => {
  const stack = await ownStack({}, test);
  stack.sim.addPlayer('Jinxed', { games: 15 });
  stack.sim.fail({ nickname: 'Jinxed', next: 'any', fault: 'http500', times: Infinity });
  await stack.site.renew('Jinxed');
  await until('a probe has run', async () => {
    test.expect.soft(await outageOf(stack)).toBeNull();
    return (await stack.services.queue.status('probe'))?.state === 'done';
  });
});

it.concurrent('tells maintenance from a wrong name just before it, and tells all', async (test) => {
  const stack = await ownStack({ env: { ER_API_RPS: '4' } }, test);
  const codeOf = async (nickname) => (await stack.site.renew(nickname)).body.code;
  const newcomers = ['NewA', 'NewB', 'NewC'];
  for (const nickname of ['Known', ...newcomers]) stack.sim.addPlayer(nickname, { games: 1 });
  await stack.site.renew('Known');
  await stack.flushed();
  test.expect(await codeOf('Nobody')).toBe('player_not_found');
  stack.sim.behaviour.maintenance = true;
  for (const nickname of newcomers) test.expect(await codeOf(nickname)).toBe('game_maintenance');
  test.expect(callsFor(stack, 'New')).toHaveLength(1);

  // It ends between a miss and the question that checks it.
  const witness = stack.sim.hold({ kind: 'lookup', nickname: 'Known' });
  void witness.arrived.then(() => {
    stack.sim.behaviour.maintenance = false;
    witness.release();
  });
  await until('it is over', async () => (await codeOf('NewA')) !== 'game_maintenance');
  test.expect((await stack.site.get(playerPath('NewA'))).status).toBe(200);
});
