import { DAY_MS, MINUTE_MS } from '@restat/stats';
import { jobId, renewalId } from '@restat/work';
import { eventually, until } from '@restat/work/fixture';
import { beforeAll, expect, it } from 'vitest';
import { useRenewals } from '../renewals.fixture.ts';
import { noteView } from './periodic.ts';

const { services, addPlayer, click, renew, stored, historyOf } = useRenewals({
  env: { PERIODIC_RENEWAL: 'on' },
});
beforeAll(async () => void (await services.startDuties()));

const jobOf = async (player) => renewalId((await stored(player)).id);
const dueInMinutes = async (id) => (await until(() => services.schedule.dueInMs(id))) / MINUTE_MS;

async function renewedPlayer() {
  const player = addPlayer({ games: 1 });
  await renew(player);
  await services.flushed();
  return player;
}

async function expectDueInHalfAnHour(id) {
  await eventually(() => dueInMinutes(id)).toBeGreaterThan(26);
  expect(await dueInMinutes(id)).toBeLessThanOrEqual(30);
}

it('brings new games unasked, half an hour after a renewal', async () => {
  const player = await renewedPlayer();
  await expectDueInHalfAnHour(await jobOf(player));
  player.play(2);
  await services.schedule.schedule(await jobOf(player), 0);
  await eventually(async () => (await historyOf(player)).games).toHaveLength(3);
});

it('renews active players sooner than dormant ones, and rebuilds the schedule after a wipe', async () => {
  const dormant = addPlayer();
  dormant.play(1, { startedAt: new Date(Date.now() - 60 * DAY_MS) });
  await services.request(jobId('lookup', dormant.nickname), 'import');
  const [activeId, dormantId] = [await jobOf(await renewedPlayer()), await jobOf(dormant)];

  await services.store.redis.flushall();
  expect(await dueInMinutes(activeId)).toBeLessThanOrEqual(30);
  expect(await dueInMinutes(dormantId)).toBeGreaterThan(10 * 24 * 60);

  services.sim.calls.length = 0;
  await noteView(services, await stored(dormant));
  expect(await dueInMinutes(dormantId)).toBeLessThanOrEqual(30);
  await services.idle();
  expect(services.sim.calls).toEqual([]);
});

it('keeps the interval of a periodic renewal that gives up', async () => {
  const { queue, schedule, sim } = services;
  const player = await renewedPlayer();
  const id = await jobOf(player);
  sim.fail({ nickname: player.nickname, fault: 'http500', times: Infinity });

  await schedule.schedule(id, 0);
  await eventually(() => queue.status(id)).toMatchObject({ state: 'retrying' });
  // A click that joins it cuts its retries from half an hour to seconds.
  expect(await click(player)).toMatchObject({ reason: 'upstream_down' });
  expect(await queue.deadLetters()).toMatchObject([{ id }]);
  await expectDueInHalfAnHour(id);
});

it('keeps the interval of a periodic renewal that meets maintenance', async () => {
  const { queue, schedule, sim } = services;
  await renewedPlayer(); // Not finding them either shows that it is maintenance.
  const player = await renewedPlayer();
  const id = await jobOf(player);
  player.invalidateTokens();
  sim.behaviour.maintenance = true;

  await schedule.schedule(id, 0);
  await eventually(() => queue.status(id)).toMatchObject({
    outcome: { reason: 'game_maintenance' },
  });
  await expectDueInHalfAnHour(id);
});
