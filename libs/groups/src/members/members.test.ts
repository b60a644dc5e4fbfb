import { createDatabase, startRedis } from '@restat/testing';
import { expect, it, onTestFinished, vi } from 'vitest';
import { addGroup, claim, renew, rowOf, useStores } from '../groups.fixture.ts';
import { changeGroup } from '../save-group.ts';
import { listMembers } from './members.ts';
import { Pacer } from './pacer.ts';

const services = await useStores(await startRedis(), await createDatabase(), {
  ER_API_RPS: '10',
  GROUP_RENEW_SECONDS: '0.2',
});
const { store, queue } = services;

async function namesIn({ id }) {
  const { found, wanted } = await listMembers(store.db, [id]);
  return [...found.map(({ player }) => player), ...wanted].map(({ nickname }) => nickname).sort();
}

it('adds and removes members without touching the others, up to 200', async () => {
  const group = await addGroup(store, ['Ann', 'Bob']);
  await changeGroup(store, group.id, { addNicknames: ['Ann', 'Cid', 'Dee'] });
  await changeGroup(store, group.id, { removeNicknames: ['Bob', 'Dee', 'Nobody'] });
  await changeGroup(store, group.id, { name: 'Renamed' });
  expect(await namesIn(group)).toEqual(['Ann', 'Cid']);

  const addNicknames = Array.from({ length: 199 }, (_, index) => `More${index}`);
  await expect(changeGroup(store, group.id, { addNicknames })).rejects.toThrow('201 members');
  await changeGroup(store, group.id, { nicknames: ['Eve'] });
  expect(await namesIn(group)).toEqual(['Eve']);
});

it('knows a member by a name that they had when the list was written', async () => {
  const group = await addGroup(store, ['Dan', 'Fay']);
  await claim(store, 'Daniel', { playerId: group.ids[0] });
  await changeGroup(store, group.id, { nicknames: ['Dan', 'Fay'] });
  expect(await namesIn(group)).toEqual(['Daniel', 'Fay']);
  await changeGroup(store, group.id, { removeNicknames: ['Dan'] });
  expect(await namesIn(group)).toEqual(['Fay']);
});

it('renews everyone in turn, with no more than a fifth of the budget', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `Member${index}`);
  const { ids } = await addGroup(store, names);
  for (const id of ids) await renew(services, id, [rowOf()]);

  vi.useFakeTimers({ toFake: ['Date', 'performance'], now: Date.now() });
  onTestFinished(() => void vi.useRealTimers());
  const pacer = new Pacer(services);
  const queued = [];
  for (let second = 0; second < 20; second++) {
    vi.advanceTimersByTime(1000);
    await pacer.step();
    const jobs = await queue.waiting(100);
    queued.push(...jobs);
    for (const job of jobs) await queue.forget(job);
  }
  expect(new Set(queued).size).toBe(12);
  expect(queued.length).toBeLessThanOrEqual(20 * 2);
});
