import { gzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText } from './visitor.ts';

const { stack, ...site } = sharedSite({
  env: { CLIENT_RENEWS_PER_MINUTE: undefined },
  prepare(sim) {
    for (let count = 0; count < 120; count++)
      sim.addPlayer(`Climber${count}`, { rp: 9000 - count });
  },
});

test('the first profile view loads at most 200 KB of gzipped JavaScript, all from this site', async () => {
  await site.addStored('Light', { games: 5, rp: 3000 });
  const page = await site.visit('/healthz', { locale: 'ja-JP' });
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(`${stack.url}/players/Light`);
  await page.locator('.chart canvas').waitFor();
  await expectCount(page.locator('.game-row'), 5);

  const scripts = responses.filter((response) => response.request().resourceType() === 'script');
  const sizes = await Promise.all(
    scripts.map(async (script) => gzipSync(await script.body()).length),
  );
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(200_000);
  expect(responses.filter((response) => !response.url().startsWith(stack.url))).toEqual([]);
});

test('a link to a profile shows its games with only the files that its page names', async () => {
  await site.addStored('Linked', { games: 5, rp: 3000 });
  const link = `${stack.url}/players/Linked`;
  const html = await (await fetch(link, { headers: { 'accept-language': 'en' } })).text();
  const named = [...html.matchAll(/(?:href|src)="(\/.*?)"/g)].map(([, path]) => stack.url + path);
  const page = await site.visit('/healthz');
  // Any other request is left unanswered.
  await page.route(
    ({ href }) => href !== link && !named.includes(href),
    () => {},
  );
  await page.goto(link, { waitUntil: 'commit' });
  await expectCount(page.locator('.game-row'), 5);
});

test('a link to a player at rest needs no call for them, and later changes still reach it', async () => {
  const player = stack.sim.addPlayer('Resting');
  player.play(12, {
    mode: 'ranked',
    row: { mmrBefore: 3000, mmrAfter: 3020, characterNum: 5, bestWeapon: 15 },
  });
  await site.renew('Resting');
  await stack.flushed();
  await sql`update players set state = jsonb_set(state, '{renewal,at}', to_jsonb(${Date.now() - 600_000}::bigint))
    where nickname = 'Resting'`.execute(stack.store.db);
  await stack.restat(['cache', 'clear']);
  const page = await site.visit('/healthz');
  const calls = [];
  page.on('request', (request) => calls.push(request.url().split('/api/players/')[1] ?? []));
  const pushed = page
    .waitForEvent('websocket')
    .then((socket) =>
      socket.waitForEvent('framereceived', ({ payload }) => /"player"/.test(payload)),
    );
  await page.goto(`${stack.url}/players/Resting`);
  await pushed;
  await page.locator('.chart canvas').waitFor();
  await page.getByText('too few games of this character and tier').waitFor();
  await expectSoundPage(page);
  expect(calls.flat()).toEqual([]);

  player.play(1, { mode: 'ranked' });
  await site.renew('Resting');
  await expectCount(page.locator('.game-row'), 13);
});

/** Holds back the API's replies until the returned function is called. */
async function holdReplies(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/api/**', (route) => released.then(() => route.continue()));
  return release;
}

test("a profile shows no figures of the last filter while the next one's load", async () => {
  const player = await site.addStored('Patient', { games: 4, rp: 3000 });
  player.play(2, { mode: 'cobalt' });
  await site.renew('Patient');
  const page = await site.visit('/players/Patient?season=all');
  await expectCount(page.locator('.game-row'), 6);

  const release = await holdReplies(page);
  await page.getByRole('button', { name: /Cobalt/ }).click();
  await expectCount(page.getByRole('img', { name: 'Loading' }), 3);
  expect(await page.locator('.game-row, .tiles, .profile-statistics .panel').count()).toBe(0);
  release();
  await expectSoundPage(page);
  expect(await page.locator('.game-row').count()).toBeLessThan(6);
});

test('nor does the character table', async () => {
  await site.addStored('Sampled', { games: 10, rp: 3000 });
  await stack.flushed();
  const page = await site.visit('/characters');
  await page.locator('tbody tr').first().waitFor();

  const release = await holdReplies(page);
  await page.getByRole('button', { name: /Cobalt/ }).click();
  await expectCount(page.getByRole('img', { name: 'Loading' }), 1);
  expect(await page.locator('tbody tr, .page-heading p').count()).toBe(0);
  release();
  await expectSoundPage(page);
});

test("nor the leaderboard's next page", async () => {
  const page = await site.visit('/leaderboard');
  await expectCount(page.locator('tbody tr'), 100);

  const release = await holdReplies(page);
  await page.getByRole('button', { name: 'Next' }).click();
  await expectText(page.locator('.pager'), /2/);
  await expectCount(page.getByRole('img', { name: 'Loading' }), 1);
  expect(await page.locator('tbody tr').count()).toBe(0);
  release();
  await expectText(page.locator('tbody tr').first(), /^101/);
});

test.for([
  [503, 'overloaded'],
  [429, 'rate_limited'],
])('a page that meets %i says so, and recovers by itself', async ([status, code]) => {
  const page = await site.visit('/about', { expectedErrors: /status of (429|503)/ });
  let refusals = 0;
  await page.route('**/api/leaderboard*', (route) =>
    refusals++ < 4
      ? route.fulfill({ status, json: { status, code, retryAfterSeconds: 0.2 } })
      : route.continue(),
  );
  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await expectText(page.locator('.busy-notice'), 'busy');
  await expectCount(page.locator('tbody tr'), 100);
  await expectCount(page.locator('.busy-notice'), 0);
});
