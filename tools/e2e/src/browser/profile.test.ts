import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectText, tile } from './visitor.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

const { stack, ...site } = sharedSite({
  prepare(sim) {
    sim.setText('English', 'Character/Name/1', MARKUP);
    sim.setText('English', 'Character/Name/2', '=1+1');
  },
});

const rows = (page) => page.locator('.game-row');

test('the first profile view loads at most 170 KB of gzipped JavaScript, all from this site', async () => {
  await site.addStored('Light', { games: 5, rp: 3000 });
  const page = await site.visit('/healthz');
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(`${stack.url}/players/Light`);
  await page.locator('.chart canvas').waitFor();
  await expectCount(rows(page), 5);

  const scripts = responses.filter((response) => response.request().resourceType() === 'script');
  const sizes = await Promise.all(
    scripts.map(async (script) => gzipSync(await script.body()).length),
  );
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(170_000);
  expect(responses.filter((response) => !response.url().startsWith(stack.url))).toEqual([]);
});

test('filters live in the URL, and the list pages to its end', async () => {
  stack.sim.addPlayer('Mixed', { games: 43 }).play(2, { mode: 'cobalt', placement: 1 });
  await site.renew('Mixed');
  const page = await site.visit('/players/Mixed');
  await expectText(page.locator('.history'), /45 games.*History complete/);
  for (const shown of [20, 40]) {
    await expectCount(rows(page), shown);
    await page.getByRole('button', { name: 'Show older games' }).click();
  }
  await expectCount(rows(page), 45);
  await expectCount(page.getByRole('button', { name: 'Show older games' }), 0);

  await page.getByRole('button', { name: 'Cobalt' }).click();
  expect(page.url()).toBe(`${stack.url}/players/Mixed?mode=cobalt`);
  await page.reload();
  await expectCount(rows(page), 2);
  expect(await rows(page).locator('.placement').allTextContents()).toEqual(['Win', 'Win']);
  await expectText(tile(page, 'Avg. place').first(), '–');

  await page.goto(`${stack.url}/players/Mixed?mode=nonsense&character=9999`);
  await page.getByText('No games match these filters').waitFor();
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expectCount(rows(page), 20);
});

test("shows a game at the visitor's local time, and a stand-in for an unknown code", async () => {
  const startedAt = new Date(Date.now() - 2 * 86_400_000);
  startedAt.setUTCHours(20, 30, 0, 0);
  stack.sim.addPlayer('Local').play(1, { startedAt, row: { characterNum: 999 } });
  await site.renew('Local');
  const page = await site.visit('/players/Local', { timezoneId: 'Asia/Seoul' });
  await expectText(rows(page), /5:30\sAM.*Character 999/);
});

test('markup and formulas stay text in the page, the preview tags and the CSV', async () => {
  const nickname = '"><b id=x>$t(tier.gold)</b>';
  const player = stack.sim.addPlayer(nickname);
  player.play(1, { row: { characterNum: 2 } });
  player.play(1, { row: { characterNum: 1 } });
  await site.renew(nickname);
  const page = await site.visit(`/players/${encodeURIComponent(nickname)}`);
  await expectText(rows(page).first(), MARKUP);
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(nickname);
  expect(await page.locator('meta[property="og:title"]').getAttribute('content')).toContain(
    nickname,
  );
  await expectCount(page.locator('#x, img[src=x]'), 0);

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv.trim().split('\n')).toHaveLength(3);
  expect(csv).not.toMatch(/(^|,)"?=/m);
});

test('a game in progress says so, and a name in it opens that player', async () => {
  const player = stack.sim.addPlayer('Early');
  const friend = stack.sim.addPlayer('Friend');
  player.play(1, { inProgress: true, placement: 6, with: [friend] });
  await site.renew('Early');
  const page = await site.visit('/players/Early');
  await rows(page).click();
  await expectText(page.getByRole('status'), 'In progress');
  expect(await page.locator('.team').count()).toBeLessThan(8);
  await page.getByRole('link', { name: 'Friend' }).click();
  await expectText(page.locator('.renewal-status'), '1 new game');
});

test('an unknown game or address gets a page that says so', async () => {
  const page = await site.visit('/games/1', { expectedErrors: /status of 404/ });
  await page.getByText('No player on this site took part').waitFor();
  await page.goto(`${stack.url}/players/${'x'.repeat(40)}`);
  await page.getByText('at most 32 characters').waitFor();
  await eventually(() => page.title()).toContain('Page not found');
});
