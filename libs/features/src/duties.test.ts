import { dutyAlarms, NO_LEADER, readDuties } from '@restat/work';
import { ownServices } from '@restat/work/fixture';
import { expect, it } from 'vitest';
import { FEATURES } from './features.ts';

const NAMES = FEATURES.flatMap(({ duties = {} }) => Object.keys(duties));
const poll = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });

/** Every real duty, but quick and impatient, and with `faults[name]` run before each of its steps. */
function breakable(faults, steps) {
  const wrap = (name, make) => (services) => {
    const duty = make(services);
    return {
      everyMs: 100,
      get patienceMs() {
        return name in faults ? 20 : 60_000;
      },
      async step() {
        await faults[name]?.();
        const report = await duty.step();
        steps.add(name);
        return { ...report, pauseMs: undefined };
      },
      stop: () => duty.stop?.(),
    };
  };
  return FEATURES.map((feature) => ({
    ...feature,
    duties: Object.fromEntries(
      Object.entries(feature.duties ?? {}).map(([name, make]) => [name, wrap(name, make)]),
    ),
  }));
}

it('shows each duty as failing while it throws or stalls, and the others go on', async () => {
  const [faults, steps] = [{}, new Set()];
  const features = breakable(faults, steps);
  const services = await ownServices(features);
  const runner = await services.startDuties();
  const failing = () => runner.states().filter(({ state }) => state === 'failing');
  async function othersGoOn() {
    steps.clear();
    await poll(() => steps.size).toBeGreaterThanOrEqual(NAMES.length - 1);
  }

  for (const name of NAMES) {
    faults[name] = () => Promise.reject(new Error(`${name} broke`));
    await poll(failing).toMatchObject([{ name, reason: `${name} broke` }]);
    await othersGoOn();

    let release;
    faults[name] = () => new Promise((resolve) => (release = resolve));
    await poll(() => release).toBeDefined();
    await poll(failing).toMatchObject([
      { name, reason: expect.stringMatching(/has been running/) },
    ]);
    await othersGoOn();

    delete faults[name];
    release();
    await poll(failing).toEqual([]);
  }
});

it('tells everyone the same states, and that all fail while nobody leads', async () => {
  const faults = { tallies: () => Promise.reject(new Error('It broke.')) };
  const services = await ownServices(breakable(faults, new Set()));
  const alarms = async () => dutyAlarms(await readDuties(services));
  expect(await alarms()).toEqual([NO_LEADER]);
  expect((await readDuties(services)).map(({ name }) => name)).toEqual(NAMES);

  await services.startDuties();
  await poll(alarms).toEqual(['Failing: tallies. It broke.']);
  expect(await readDuties(services)).toContainEqual({
    name: 'census',
    state: 'paused',
    reason: 'Off, by CENSUS or PERIODIC_RENEWAL.',
    progressAt: null,
  });
  services.store.redis.disconnect();
  expect(await alarms()).toEqual([expect.stringMatching(/^Redis is down/)]);
});
