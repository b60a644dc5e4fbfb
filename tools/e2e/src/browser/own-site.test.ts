import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import {
  eventually,
  expectCount,
  expectNamesReadable,
  expectSoundPage,
  expectText,
} from './visitor.ts';

const SITE_NAME = 'The <b>Lumia</b> Island Appreciation Society of Seoul $t(x)';
const SITE_CONTACT = 'Write to mods@stats.example, or ask <i>here</i>: https://chat.example/lumia.';

/** An operator's image host, which has characters and nothing else. */
const images = createServer((request, response) => {
  if (!request.url.startsWith('/character/')) return void response.writeHead(404).end();
  response
    .writeHead(200, { 'content-type': 'image/svg+xml' })
    .end('<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>');
});
await once(images.listen(0, '127.0.0.1'), 'listening');
const host = `http://127.0.0.1:${images.address().port}`;
afterAll(() => void images.close());

const { stack, ...site } = sharedSite({
  env: { SITE_NAME, SITE_CONTACT, IMAGE_URL_TEMPLATE: `${host}/{kind}/{code}.svg` },
});

test.for([1280, 390])('at %i px, the site says whose it is and what it stores', async (width) => {
  const page = await site.visit('/leaderboard', { width });
  await page.getByRole('link', { name: 'Your data' }).click();
  await eventually(() => page.title()).toBe(`About this site · ${SITE_NAME}`);
  await page.getByRole('link', { name: SITE_NAME }).waitFor();
  await expectText(page.getByRole('region', { name: 'What is stored' }), 'no account id');

  const contact = page.locator('.contact');
  expect(await contact.textContent()).toBe(SITE_CONTACT);
  expect(await contact.locator('*').evaluateAll((links) => links.map(({ href }) => href))).toEqual([
    'mailto:mods@stats.example',
    'https://chat.example/lumia',
  ]);
  expect(await page.locator('footer a', { hasText: 'Terms' }).getAttribute('href')).toMatch(
    'https://support.playeternalreturn.com/',
  );
  await expectSoundPage(page);
  await expectNamesReadable(page);
});

test("shows the operator's images, and a placeholder where one is missing", async () => {
  const [game] = (await site.addStored('Painted', { games: 1 })).history();
  const page = await site.visit('/players/Painted', { expectedErrors: /status of 404 .*\.svg$/ });
  const portrait = page.locator('.game-row .portrait img');
  expect(await portrait.getAttribute('src')).toBe(`${host}/character/${game.characterCode}.svg`);
  await eventually(() => portrait.evaluate((image) => image.naturalWidth)).toBe(7);
  await page.locator('.game-row .equipment .thing > span').first().waitFor();
  await expectCount(page.locator('.game-row .thing img'), 0);
});

test('the reference renews a player from a phone, and asks no other host', async () => {
  stack.sim.addPlayer('Hazelnut', { games: 3 });
  const page = await site.visit('/api/docs', { width: 390 });
  const { paths } = (await stack.site.get('/api/openapi.json')).body;
  const routes = Object.values(paths).flatMap(Object.keys);
  await eventually(() => page.locator('.opblock').count()).toBe(routes.length);

  await page
    .getByRole('button', { name: 'post /api/players/{nickname}/renew', exact: true })
    .click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByPlaceholder('nickname').fill('Hazelnut');
  await page.getByRole('button', { name: 'Execute' }).click();
  await expectText(page.locator('.live-responses-table'), /"newGames": 3/);

  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBe(0);
  const loaded = await page.evaluate('performance.getEntriesByType("resource").map((r) => r.name)');
  expect(new Set(loaded.map((url) => new URL(url).origin))).toEqual(new Set([stack.url]));
  const policy = (await stack.site.get('/api/docs')).headers.get('content-security-policy');
  expect(policy).toContain("script-src 'self';");
});

test("the site's other pages load nothing of the viewer", async () => {
  const { body } = await stack.site.get('/');
  const scripts = body.match(/\/assets\/[\w-]+\.(js|css)/g);
  expect(scripts.length).toBeGreaterThan(1);
  for (const path of scripts) expect((await stack.site.get(path)).body).not.toContain('swagger');
});

test("a problem's type leads to its meaning", async () => {
  const { type, title } = (await stack.site.get('/api/players/Nobody')).body;
  const page = await site.visit(type, { width: 390 });
  const row = page.locator('tr:has(:target)');
  await expectText(row, title);
  expect(await row.isVisible()).toBe(true);
  await eventually(async () => (await row.boundingBox()).y).toBeLessThan(800);
});
