import { QUEUE_PREFIX, removeKeys } from '@restat/db';
import { expect, it, onTestFinished } from 'vitest';
import { eachDespiteErrors, IDLE, MORE, waiting } from './duty.ts';
import { delayQueueDuty, repeatingJobDuty } from './queue-duties.ts';
import { ownServices } from './services.fixture.ts';

const poll = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });

it('fails a duty whose work brings no progress, but not one that is idle or paused', async () => {
  const reports = {
    stuck: waiting('Nobody answers.'),
    idle: IDLE,
    paused: { state: 'paused', reason: 'Told to.' },
  };
  const duty = (name) => () => ({ everyMs: 5, patienceMs: 300, step: async () => reports[name] });
  const services = await ownServices([
    { duties: { stuck: duty('stuck'), idle: duty('idle'), paused: duty('paused') } },
  ]);
  const runner = await services.startDuties();
  await poll(() => runner.states()).toEqual([
    {
      name: 'stuck',
      state: 'failing',
      reason: expect.stringMatching(/^No progress for \d+ s\. Nobody answers\.$/),
      progressAt: null,
    },
    { name: 'idle', state: 'idle', reason: null, progressAt: null },
    { name: 'paused', state: 'paused', reason: 'Told to.', progressAt: null },
  ]);
  reports.stuck = MORE;
  await poll(() => runner.states()[0]).toMatchObject({
    state: 'working',
    progressAt: expect.any(String),
  });
});

it('runs the other tasks of a delay queue while one always throws, and says so', async () => {
  const ran = [];
  const run = async (key) => void (key === 'bad' ? JSON.parse(key) : ran.push(key));
  const services = await ownServices([
    { duties: { tasks: ({ schedule }) => delayQueueDuty(schedule, run) } },
  ]);
  const runner = await services.startDuties();
  await services.schedule.schedule('bad', 0);
  await poll(() => runner.states()).toMatchObject([
    { state: 'failing', reason: expect.stringContaining('JSON') },
  ]);
  await services.schedule.schedule('good', 0);
  await poll(() => ran).toEqual(['good']);
});

it('knows under a new leader that a repeating job was given up, until it succeeds', async () => {
  const services = await ownServices([], { env: { PERIODIC_RENEWAL: undefined } });
  const { queue } = services;
  let result = {
    type: 'giveUp',
    outcome: { status: 'failed', reason: 'upstream_down' },
    reason: 'HTTP 500',
  };
  const worker = queue.work({ handler: async () => result, concurrency: 1, onError() {} });
  onTestFinished(() => worker.stop());
  await queue.push('job', { lane: 'import' });
  await poll(() => queue.deadLetters()).toHaveLength(1);
  await removeKeys(services.store.redis, `${QUEUE_PREFIX}work:outcome`);
  expect(await queue.status('job')).toBeNull();

  const duty = repeatingJobDuty(services, 'job');
  await expect(duty.step()).rejects.toThrow('given up (HTTP 500)');
  result = { type: 'done', outcome: { status: 'done' } };
  await queue.push('job', { lane: 'import' });
  await poll(() => queue.status('job')).toMatchObject({ state: 'done' });
  expect(await duty.step()).toMatchObject({ state: 'working', progressed: true });
});

it('does every item though one throws, and then throws', async () => {
  const done = [];
  const work = async (item) => (item === 1 ? Promise.reject(new Error('one')) : done.push(item));
  await expect(eachDespiteErrors([0, 1, 2], work)).rejects.toThrow('one');
  expect(done).toEqual([0, 2]);
});
