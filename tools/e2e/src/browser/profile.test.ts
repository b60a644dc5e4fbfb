import { readFile } from 'node:fs/promises';
import { tallyQueued } from '@restat/figures';
import { expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import {
  eventually,
  expectCount,
  expectNamesReadable,
  expectSoundPage,
  expectText,
  search,
  tile,
} from './visitor.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

const { stack, ...site } = sharedSite({
  prepare(sim) {
    sim.setText('English', 'Character/Name/1', MARKUP);
    sim.setText('English', 'Character/Name/2', '=1+1');
    sim.setText('English', 'Character/Name/65', 'Debi & Marlene');
    sim.setText('English', 'Trait/Name/7000201', 'Frailty Infliction');
  },
});

const rows = (page) => page.locator('.game-row');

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
  await expectText(rows(page), /5:45\sAM.*Character 999/);

  await page.getByRole('combobox', { name: 'Language' }).selectOption('ko');
  await expectText(rows(page), '오전');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv).toMatch(
    /닉네임,게임 ID,시작 시각 \(Asia\/Seoul\),[^a-z]*\nLocal,\d+,20\d\d-\d\d-\d\d 05:30:00,\d+,[가-힣]/,
  );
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
  await page.locator('.game-opener').click();
  await expectText(page.locator('.opened-game').getByRole('status'), 'In progress');
  expect(await page.locator('.team').count()).toBeLessThan(8);
  await page.locator('.opened-game').getByRole('link', { name: 'Friend' }).click();
  await expectText(page.locator('.renewal-status'), '1 new game');
});

test('a game opens in place by keyboard, stays open through a renewal, and closes', async () => {
  const player = stack.sim.addPlayer('Opener', { games: 3 });
  const [gameId] = player.play(1, { with: [stack.sim.addPlayer('Beside')] });
  await site.renew('Opener');
  const page = await site.visit('/players/Opener');
  await rows(page).first().locator('.thing').first().click();
  await page.locator('.thing-card:popover-open').waitFor();
  await expectCount(page.locator('.opened-game'), 0);
  await page.keyboard.press('Escape');

  await page.locator('.game-opener').first().press('Enter');
  await expectCount(page.locator('.opened-game .participant'), 24);
  expect(await page.locator('.opened-game > p > a').getAttribute('href')).toBe(`/games/${gameId}`);
  await expectText(page.getByRole('region', { name: 'Frequent teammates' }), 'Beside');

  player.play(1);
  await site.renew('Opener');
  await expectCount(rows(page), 5);
  const opener = rows(page).nth(1).locator('.game-opener');
  expect(await opener.getAttribute('aria-expanded')).toBe('true');
  await page.getByRole('button', { name: 'Close this game' }).click();
  await expectCount(page.locator('.opened-game'), 0);
  expect(await opener.evaluate((button) => button.matches(':focus'))).toBe(true);
  expect((await opener.boundingBox()).y).toBeGreaterThanOrEqual(0);
});

test('an opened game stays still through updates, and outlasts Back and a reload', async () => {
  const player = await site.addStored('Reader', { games: 25 });
  await stack.idle();
  const page = await site.visit('/players/Reader');
  await page.locator('.game-opener').nth(19).click();
  await page.getByRole('button', { name: 'Close this game' }).scrollIntoViewIfNeeded();
  await expectCount(page.locator('.opened-game .notice, .opened-game .skeleton'), 0);
  await page.getByRole('button', { name: 'Close this game' }).scrollIntoViewIfNeeded();
  const top = async () => (await page.locator('.opened-game').boundingBox()).y;
  const before = await top();

  // Its row is now the 21st, which is past the first page.
  player.play(1);
  await site.renew('Reader');
  await expectCount(rows(page), 26);
  expect(Math.abs((await top()) - before)).toBeLessThan(2);

  await page.getByRole('link', { name: 'Page of this game' }).click();
  await expectCount(rows(page), 0);
  await page.goBack();
  await eventually(top).toSatisfy((y) => y >= 0 && y < 900);
  await page.reload();
  await rows(page).nth(20).getByRole('button', { expanded: true }).waitFor();
});

test('an erased name leaves the lists that this browser keeps', async () => {
  await site.addStored('Gone', { games: 1 });
  const page = await site.visit('/players/Gone', { expectedErrors: /status of 404/ });
  await page.getByRole('button', { name: 'Favourite' }).click();
  await page.goto(stack.url);
  await expectCount(page.locator('.shortcuts').getByText('Gone'), 2);
  await stack.site.admin.call('DELETE', '/api/admin/players/Gone');
  await page.getByRole('group', { name: 'Recent' }).getByText('Gone').click();
  await page.getByText('was erased').waitFor();
  await page.goBack();
  await page.locator('.welcome').waitFor();
  await expectCount(page.locator('.shortcuts').getByText('Gone'), 0);
});

test('an unknown game or address gets a page that says so', async () => {
  const page = await site.visit('/games/1', { expectedErrors: /status of 404/ });
  await page.getByText('No player on this site took part').waitFor();
  await page.goto(`${stack.url}/players/${'x'.repeat(40)}`);
  await page.getByText('at most 32 characters').waitFor();
  await eventually(() => page.title()).toContain('Page not found');
});

const ranked = (mmrBefore, mmrAfter, rest) => ({
  mode: 'ranked',
  row: { mmrBefore, mmrAfter, ...rest },
});

test('opens on this ranked season in one round trip, with figures that say what they count', async () => {
  const player = stack.sim.addPlayer('Seasoned', { server: 12, pastSeasons: { 35: 7250 } });
  player.play(1, { ...ranked(4000, 4262, { seasonId: 41 }), placement: 1 });
  player.play(1, { ...ranked(4690, 5290), placement: 8 });
  player.play(1, {
    ...ranked(5290, 5372, { traitFirstCore: 7000201, teamKill: 13 }),
    placement: 1,
  });
  player.play(1, { mode: 'cobalt', placement: 2 });
  await site.renew('Seasoned');
  await stack.idle();

  const page = await site.visit('/');
  await page.route('**/api/players/Seasoned', async (route) => {
    await parts;
    await route.continue();
  });
  const parts = Promise.all(
    ['games', 'summary', 'insights'].map((part) => page.waitForResponse(`**/${part}?*`)),
  );
  await search(page, 'Seasoned');
  await expectCount(rows(page), 2);
  await expectText(rows(page).first(), /13[\d,]+\d\d:\d\d\+825,372.+Frailty/);
  await expectText(page.locator('.game-day'), '2 games · 1 win · +682 RP');
  expect(await page.locator('.placement-strip li').allTextContents()).toEqual(['1', '8']);
  await expectText(page.locator('.career'), /Main.*Season 9Mythril 7,250/);
  await expectText(page.locator('.standing-facts'), /Top .*%.* RP to /);
  expect(await page.getByRole('link', { name: 'North America #1' }).getAttribute('href')).toBe(
    '/leaderboard?server=12&find=Seasoned',
  );

  await expectText(page.locator('.newer-games'), '1 newer game is not ranked');
  await page.getByRole('button', { name: 'Show every mode' }).click();
  await page.getByRole('combobox', { name: 'Season' }).selectOption('All seasons');
  await page.reload();
  await expectCount(rows(page), 4);
  await expectText(tile(page, 'RP change').first(), /^\+682$/);
  await expectText(page.getByRole('region', { name: 'RP over time' }), '+682 RP');
  for (const name of ['Characters', 'Modes'])
    await expectText(page.getByRole('region', { name }), 'all of these seasons');
  await expectText(tile(page, 'Top 3').last(), '66.7% of 3 games');

  const chart = page.getByRole('img', { name: 'RP went from 4,690 to 5,372' });
  await chart.press('ArrowLeft');
  await expectText(page.locator('.chart figcaption'), 'RP 5,290');
  await chart.press('Home');
  await expectText(page.locator('.chart figcaption'), 'RP 4,690');
});

test('a standing from a past season names it, and solo games do not speak of teams', async () => {
  const player = stack.sim.addPlayer('Retired');
  player.play(1, ranked(5300, 5400, { seasonId: 39 }));
  player.play(2, { mode: 'loneWolf' });
  await site.renew('Retired');
  const page = await site.visit('/players/Retired');
  await expectCount(rows(page), 3);
  await expectText(page.locator('.standing'), 'Unranked this season Season 11: Diamond 3 · 5,400');
  await page.getByRole('button', { name: 'Lone Wolf' }).click();
  await expectText(tile(page, 'Games').first(), /^2$/);
  await expectCount(rows(page), 2);
  await page.locator('.game-opener').first().click();
  await page.locator('.participant').nth(1).waitFor();
  expect(await page.locator('main').textContent()).not.toMatch(/team/i);
});

test('a phone shows two whole games and a whole nickname on its first screen', async () => {
  const nickname = 'W'.repeat(16);
  const player = stack.sim.addPlayer(nickname, { pastSeasons: { 39: 6500 } });
  // Each game has a day's heading of its own.
  for (const days of [4, 3, 2, 1])
    player.play(1, {
      ...ranked(5300, 5320, { characterNum: 65, traitFirstCore: 7000201 }),
      startedAt: new Date(Date.now() - days * 86_400_000),
    });
  player.play(1, { mode: 'cobalt' });
  await site.renew(nickname);
  await stack.idle();
  const page = await site.visit(`/players/${nickname}`, { viewport: { width: 390, height: 844 } });
  await expectCount(rows(page), 4);
  await expectSoundPage(page);
  await page.evaluate('document.fonts.ready');
  const second = await rows(page).nth(1).boundingBox();
  expect(second.y + second.height).toBeLessThanOrEqual(844);
  expect(await page.locator('h1').evaluate((h1) => h1.scrollWidth - h1.clientWidth)).toBe(0);
  for (const link of await page.locator('main :is(a, .link):not(.game-opener):visible').all())
    expect((await link.boundingBox()).height).toBeGreaterThanOrEqual(38);

  await expectNamesReadable(page);
  await page.getByRole('button', { name: 'Statistics' }).click();
  await page.reload();
  await page.getByRole('button', { name: 'Statistics', pressed: true }).waitFor();
  await expectNamesReadable(page);
  await page.getByRole('button', { name: 'Games' }).click();

  await page.getByRole('combobox', { name: 'Mode' }).selectOption('Cobalt');
  await expectCount(rows(page), 1);
  await page.locator('.game-opener').click();
  await page.locator('.participant').first().waitFor();
  await expectSoundPage(page);
  await expectNamesReadable(page);
});

test('a phone shows every past season without scrolling sideways', async () => {
  await site.addStored('Elder', {
    games: 1,
    pastSeasons: { 33: 6100, 35: 7250, 37: 4100, 39: 6500 },
  });
  const page = await site.visit('/players/Elder', { width: 390 });
  await expectCount(page.locator('.career li'), 5);
  await expectNamesReadable(page);
});

test('a rename is not blamed on the spelling, and a name that changed hands is not linked', async () => {
  const [player, mate] = [stack.sim.addPlayer('Former'), stack.sim.addPlayer('Witness')];
  const passing = stack.sim.addPlayer('Passing');
  const [gameId] = player.play(1, { with: [mate, passing] });
  stack.sim.behaviour.renameKeepsOldGames = false;
  await site.renew('Former');
  player.rename('Latter');
  const page = await site.visit('/players/Former', { expectedErrors: /status of 404/ });
  await page.getByRole('button', { name: 'Renew stats' }).click();
  await expectText(page.locator('.renewal-status'), 'Nobody in the game has this name now');
  await page.getByText('has probably renamed').waitFor();

  const start = new Date(Date.now() + 120_000).toISOString();
  player.play(1, { row: { startDtm: start.replace('Z', '+0000') } });
  await site.renew('Latter');
  await page.reload();
  await page.getByRole('link', { name: 'Latter' }).click();
  await expectText(page.locator('.history'), /Some games of .*\d:\d\d.*–.*\d:\d\d/);

  await stack.site.post(`/api/games/${gameId}/renew`);
  passing.rename('Passed');
  await site.addStored('Passing', { games: 1 });
  await site.renew('Witness');
  await stack.flushed();
  await page.goto(`${stack.url}/players/Witness`);
  const teammates = page.getByRole('region', { name: 'Frequent teammates' });
  await expectText(teammates, 'Passing (former name)');
  expect(await teammates.getByRole('link').allTextContents()).toEqual(['Latter']);
});

test('says where a player differs from their tier, once there are games enough', async () => {
  const pick = { characterNum: 9, bestWeapon: 15 };
  const games = (rest) => ranked(2500, 2520, { ...pick, ...rest });
  const player = stack.sim.addPlayer('Scout');
  player.play(12, games({ viewContribution: 3000, damageToPlayer: 15 }));
  stack.sim.addPlayer('Usual').play(60, games());
  for (const nickname of ['Usual', 'Scout']) await site.renew(nickname);
  await stack.flushed();
  while (await tallyQueued(stack.store.db));
  const page = await site.visit('/players/Scout');
  await expectText(
    page.getByRole('region', { name: 'Where you differ' }),
    /You give more vision200 a minute.*You deal less damage1 a minute.*latest 12 games.*60 games of others in Gold/,
  );
});
