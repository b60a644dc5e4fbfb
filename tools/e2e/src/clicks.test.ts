import { findPlayer } from '@restat/players';
import { jobId, renewalId } from '@restat/work';
import { beforeAll, expect, it } from 'vitest';
import { playerPath, SiteClient } from './site-client.ts';
import { DEFAULT_SETTINGS } from './stack.ts';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchPlayer } from './watch.ts';

// The cooldown, the limits and the schedule are on. A scheduler would queue a lost import again by itself.
const stack = sharedStack({
  roles: ['api'],
  env: { ...DEFAULT_SETTINGS, ER_API_RPS: '1000', TRUST_PROXY: '1' },
});

/** A second replica, with tight limits. */
let strict;
beforeAll(async () => {
  const { url } = await stack.start('api', {
    RENEW_TIMEOUT_SECONDS: '0.3',
    MAX_QUEUED_CLICKS: '2',
    RENEW_COOLDOWN_SECONDS: '2',
    CLIENT_RENEWS_PER_MINUTE: '3',
  });
  strict = new SiteClient(url);
});

it('answers 202 with no worker, and completes when one starts, even after a wipe', async () => {
  for (const name of ['Wiped', 'Second']) stack.sim.addPlayer(name, { games: 2 });
  const waiting = stack.site.renew('Wiped');
  const queued = () => stack.services.queue.status(jobId('lookup', 'Wiped'));
  await until('it is queued', queued);
  await stack.store.redis.flushall();
  await until('it is queued again', queued);

  expect(await strict.renew('Second')).toMatchObject({
    status: 202,
    body: { status: 'queued', position: 2, reason: 'no_worker' },
  });
  const { status, body, headers } = await strict.renew('Third');
  expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'queue_full', '5']);

  const watcher = await watchPlayer(stack.url, 'Second');
  await watcher.sees({ renewal: { status: 'queued', position: 2 } });
  await stack.start('worker');
  await watcher.sees({ renewal: { status: 'renewed', newGames: 2 } });
  expect((await waiting).status).toBe(200);
});

it('keeps to the cooldown', async () => {
  stack.sim.addPlayer('One', { games: 1 });
  const { renewedAt, nextRenewAt } = (await stack.site.renew('One')).body;
  expect(Date.parse(nextRenewAt) - Date.parse(renewedAt)).toBe(
    stack.services.config.RENEW_COOLDOWN_SECONDS * 1000,
  );
  const { body } = await stack.site.renew('one');
  expect(body).toEqual({ status: 'fresh', nickname: 'One', nextRenewAt });
});

it('keeps to the limit of each client', async () => {
  const [home, sameHome, other] = ['2001:db8::1', '2001:db8::2', '192.0.2.1'].map((address) =>
    strict.from(address),
  );
  for (const name of ['Ann', 'Bob', 'Cyd']) {
    expect((await home.renew(name, '?wait=0')).status).toBe(202);
    await stack.idle();
  }
  const limited = await sameHome.renew('Dee', '?wait=0');
  expect([limited.status, limited.body.code]).toEqual([429, 'rate_limited']);
  expect(Number(limited.headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await other.renew('Dee', '?wait=0')).status).toBe(202);
});

it('remembers that a name was not found, but no longer than the cooldown', async () => {
  expect((await stack.site.renew('Soon')).status).toBe(404);
  stack.sim.addPlayer('Soon', { games: 1 });
  expect((await stack.site.renew('Soon')).status).toBe(404);
  const client = strict.from('192.0.2.2');
  await until('the miss is forgotten', async () => (await client.renew('Soon')).status < 300);
});

it('says why an import stalls, restarts it at a click, and updates open pages', async () => {
  const { sim, site, url, services, store } = stack;
  const download = async () => (await site.get(playerPath('Long', '/export'))).headers;
  sim.addPlayer('Long', { games: 25 });
  sim.fail({ nickname: 'Long', next: 'any', fault: 'http500', times: Infinity });
  expect((await site.renew('Long')).body).toMatchObject({ newGames: 10, importing: true });
  const { history } = await site.profile('Long');
  expect(history).toMatchObject({ games: 10, complete: false, importing: true });
  const watcher = await watchPlayer(url, 'Long');
  await watcher.sees({ renewal: { importStalled: 'upstream_down' } });
  const partial = await download();
  expect(partial.get('history-complete')).toBe('false');
  expect(partial.get('content-disposition')).toContain('Long-games-partial.csv');

  await services.queue.forget(jobId('history', (await findPlayer(store, 'Long')).id));
  sim.clearFaults();
  await watcher.sees({ renewal: { importStalled: 'import_stopped' } });
  expect((await site.renew('Long')).body).toMatchObject({ status: 'fresh', importing: true });
  await watcher.sees({ renewal: { newGames: 25 } });
  expect(watcher.updates.at(-1).version).not.toBe(watcher.updates[0].version);
  expect((await download()).get('history-complete')).toBe('true');
});

it("brings a dormant player's renewal forward when their page is opened", async () => {
  const { sim, services, store } = stack;
  sim.addPlayer('Dormant').play(1, { startedAt: new Date(Date.now() - 60 * 86_400_000) });
  await services.queue.push(jobId('lookup', 'Dormant'), { lane: 'import' });
  await stack.idle();
  const id = renewalId((await findPlayer(store, 'Dormant')).id);
  const dueSoon = async () => (await services.schedule.dueInMs(id)) <= 30 * 60_000;
  expect(await dueSoon()).toBe(false);
  await watchPlayer(stack.url, 'Dormant');
  await until('it is due soon', dueSoon);
});

it('tells an open page that the game is throttling us', async () => {
  stack.sim.addPlayer('Patient', { games: 1 });
  const watcher = await watchPlayer(stack.url, 'Patient');
  stack.sim.fail({ fault: 'throttle', times: 2 });
  expect((await stack.site.renew('Patient')).status).toBe(200);
  expect(watcher.updates.map(({ renewal }) => renewal?.reason)).toContain('throttled');
});
