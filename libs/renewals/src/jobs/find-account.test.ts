import { retryDeadLetters } from '@restat/work';
import { eventually } from '@restat/work/fixture';
import { beforeAll, expect, it } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';

const { services, addPlayer, click, renew, expectComplete } = useRenewals();
const endingOf = (name) => click(name).then(({ status, reason }) => reason ?? status);

let known;
beforeAll(async () => void (await renew((known = addPlayer({ games: 1 })))));

it('tells maintenance from a wrong name just before it, and tells all with one lookup', async () => {
  const { sim, config } = services;
  // The pause between lookups during maintenance is then 2.5 s.
  config.ER_API_RPS = 4;
  const newcomers = ['NewA', 'NewB', 'NewC'].map((name) => sim.addPlayer(name, { games: 1 }));
  expect(await endingOf({ nickname: 'Nobody' })).toBe('player_not_found');
  sim.behaviour.maintenance = true;
  for (const newcomer of newcomers) expect(await endingOf(newcomer)).toBe('game_maintenance');
  expect(sim.calls.filter(({ nickname }) => nickname?.startsWith('New'))).toHaveLength(1);
  expect(await endingOf(known)).toBe('renewed');

  // It ends between a miss and the question that checks it.
  const witness = sim.hold({ kind: 'lookup', nickname: known.nickname });
  void witness.arrived.then(() => {
    sim.behaviour.maintenance = false;
    witness.release();
  });
  await eventually(() => endingOf(newcomers[0])).not.toBe('game_maintenance');
  await expectComplete(newcomers[0]);
  config.ER_API_RPS = 1000;
});

it('keeps a dead letter through a retry and a click that meet maintenance', async () => {
  const { sim, queue } = services;
  const player = addPlayer({ games: 1 });
  sim.fail({ nickname: player.nickname, fault: 'http500', times: Infinity });
  expect(await endingOf(player)).toBe('upstream_down');
  const letters = await queue.deadLetters();
  expect(letters).toHaveLength(1);
  sim.clearFaults();

  sim.behaviour.maintenance = true;
  await retryDeadLetters(services, letters);
  await services.idle();
  expect(await endingOf(player)).toBe('game_maintenance');
  expect(await queue.deadLetters()).toEqual(letters);

  sim.behaviour.maintenance = false;
  await eventually(() => endingOf(player)).toBe('renewed');
  expect(await queue.deadLetters()).toEqual([]);
});
