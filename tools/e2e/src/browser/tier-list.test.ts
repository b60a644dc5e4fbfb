import { storeLobbies, trueGames } from '@restat/figures/fixture';
import { HOUR_MS } from '@restat/stats';
import { beforeAll, expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import {
  eventually,
  expectCount,
  expectNamesReadable,
  expectSoundPage,
  expectText,
  tile,
} from './visitor.ts';

const { stack, visit } = sharedSite({
  roles: ['api', 'worker'],
  simulator: { crowd: { rankedShare: 1 } },
});

beforeAll(async () => {
  const { services, sim } = stack;
  // Enough for a few characters to have a grade, and so a point in the chart.
  await storeLobbies({ ...services, sim }, trueGames(sim, 2 * HOUR_MS, 260));
});

test('a player on a phone chooses their tier, and leaves with a character and a build', async () => {
  const page = await visit('/characters?days=7', { width: 390, hasTouch: true });
  const rows = page.locator('.character-table tbody tr');
  await page.getByRole('combobox', { name: 'Tier' }).selectOption('Gold and up');
  const { body: list } = await stack.site.get('/api/characters?days=7&tier=gold');
  const { body: catalog } = await stack.site.get('/api/catalog');
  await page.getByText(`Counts ${list.games.toLocaleString('en')} picks`).waitFor();

  // The last column is off the screen at first.
  const games = page.getByRole('button', { name: 'Games' });
  const counts = list.characters.map((row) => `${row.games}`);
  await games.tap();
  await expectText(rows.first().locator('td').last(), new RegExp(`^${counts[0]}$`));
  await games.tap();
  await expectText(rows.first().locator('td').last(), new RegExp(`^${counts.at(-1)}$`));

  const [{ characterCode, weaponCode }] = list.characters;
  const [role] = catalog.characterRoles[characterCode];
  await page.getByRole('combobox', { name: 'Role' }).selectOption(role);
  await expectCount(
    rows,
    list.characters.filter((row) => catalog.characterRoles[row.characterCode].includes(role))
      .length,
  );
  await expectSoundPage(page);
  const name = `${catalog.characters[characterCode]} ${catalog.weapons[weaponCode]}`;
  await page.getByRole('searchbox', { name: 'Find by name' }).fill(` ${name.toUpperCase()}`);
  await expectCount(rows, 1);
  await rows.getByRole('link').tap();

  await expectText(tile(page, 'Games').first(), counts[0]);
  const { body } = await stack.site.get(
    `/api/characters/${characterCode}/${weaponCode}?days=7&tier=gold`,
  );
  const suggested = (options) => options.find(({ recommended }) => recommended);
  const build = page.getByRole('region', { name: 'Suggested build' });
  await expectText(build, catalog.traits[suggested(body.builds.traits).coreTrait]);
  await expectText(
    build,
    catalog.tacticalSkills[suggested(body.builds.tacticalSkills).tacticalSkill],
  );
  expect(await build.getByLabel('Saved Plan ID').inputValue()).toBe(
    `${suggested(body.builds.routes).routeId}`,
  );
  const item = catalog.items[suggested(body.builds.firstItems).items[0]];
  await build.getByRole('button', { name: item, exact: true }).tap();
  await expectText(page.locator('.thing-card:popover-open'), item);
  await page.keyboard.press('Escape');
  await build.getByRole('button', { name: 'Copy' }).tap();
  await build.getByText('Copied').waitFor();
  await expectSoundPage(page);
  await expectNamesReadable(page);

  await page.getByRole('link', { name: '‹ Tier list' }).tap();
  await expectCount(rows, 1);
  expect(await page.getByRole('combobox', { name: 'Role' }).inputValue()).toBe(role);
  await page.getByRole('searchbox', { name: 'Find by name' }).clear();
  await expectNamesReadable(page);
});

test("a day's figures stand over that day's date", async () => {
  const [{ characterCode, weaponCode }] = (await stack.site.get('/api/characters')).body.characters;
  const path = `/characters/${characterCode}/${weaponCode}`;
  const { body } = await stack.site.get(`/api${path}`);
  const trend = [10, 11, 12, 13].map((date) => ({
    ...body.trend[0],
    games: 50,
    day: `2026-03-${date}`,
  }));
  const page = await visit('/characters', { timezoneId: 'America/Los_Angeles' });
  await page.route(`**/api${path}?*`, (route) => route.fulfill({ json: { ...body, trend } }));
  await page.evaluate(`
    window.marks = {};
    CanvasRenderingContext2D.prototype.fillText = function (text, x) {
      marks[text] = this.canvas.getBoundingClientRect().x + x;
    }`);
  await page.locator(`a[href='${path}']`).click();
  const chart = page.locator('.chart').last();
  await chart.getByRole('img').press('ArrowLeft');
  await expectText(chart.locator('time'), 'Mar 12');
  const point = await chart.locator('.u-cursor-x').boundingBox();
  expect(Math.abs(point.x - (await page.evaluate('marks["Mar 12"]')))).toBeLessThan(3);
});

test('where few characters have a grade, the best edge leads, and a longer period is offered', async () => {
  const page = await visit('/characters?days=7');
  const { body: list } = await stack.site.get('/api/characters?days=7');
  const graded = list.characters.filter(({ grade }) => grade).length;
  await page.getByText(`a grade: ${graded} of ${list.characters.length}.`).waitFor();
  const [best] = list.characters.filter(({ games }) => games >= 20).sort((a, b) => b.edge - a.edge);
  expect(await page.locator('.character-table tbody a').first().getAttribute('href')).toBe(
    `/characters/${best.characterCode}/${best.weaponCode}?days=7`,
  );
  await page.getByRole('button', { name: 'Use the last 30 days' }).click();
  await eventually(() => page.getByRole('combobox', { name: 'Period' }).inputValue()).toBe(
    'days=30',
  );
});

test('the chart is read by keyboard and by pointer', async () => {
  const page = await visit('/characters?days=7&view=chart', { colorScheme: 'dark' });
  const caption = () => page.locator('.edge-chart figcaption').textContent();
  const pointAt = async (index) => {
    await page.locator('.edge-plot circle').nth(index).hover({ force: true });
    await expectCount(page.locator(`circle:nth-of-type(${index + 1})[data-state=shown]`), 1);
    return caption();
  };
  const [second, mostPicked] = [await pointAt(1), await pointAt(0)];
  expect(await page.locator('.edge-plot .point-name').count()).toBeGreaterThan(0);
  expect(second).not.toBe(mostPicked);
  await page.locator('.edge-plot').press('ArrowLeft');
  await eventually(caption).not.toBe(mostPicked);
  await expectSoundPage(page);
});
