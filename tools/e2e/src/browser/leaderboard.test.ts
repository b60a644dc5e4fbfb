import { readDocument, writeDocument } from '@restat/db';
import { expect, test } from 'vitest';
import { flushAndTally } from '../store-lobbies.ts';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage, expectText } from './visitor.ts';

const LONG_NAME = '열여섯글자나되는아주아주긴닉네임';

const { stack, ...site } = sharedSite({
  roles: ['api', 'worker'],
  env: { CLIENT_RENEWS_PER_MINUTE: undefined, RENEW_COOLDOWN_SECONDS: undefined },
  prepare(sim) {
    for (let count = 1; count <= 250; count++)
      sim.addPlayer(`Climber${count}`, { rp: 9900 - 10 * count, server: 10 });
    sim.addPlayer(LONG_NAME, { games: 6, rp: 8305, server: 10 });
    sim.addPlayer('Veteran', { rp: 900, server: 13, pastSeasons: { [sim.seasonId - 2]: 9100 } });
  },
});

const inView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

test('paging by keyboard keeps the focus on its button, in view, up to the last page', async () => {
  const page = await site.visit('/leaderboard');
  await page.getByRole('link', { name: 'Climber100' }).scrollIntoViewIfNeeded();
  await page.getByRole('button', { name: 'Next' }).focus();
  for (const first of [/^101/, /^201/, /^201/]) {
    await page.keyboard.press('Enter');
    await expectText(page.locator('tbody tr').first(), first);
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Next');
    expect(await inView(page.locator(':focus'))).toBe(true);
    expect(await inView(page.locator('tbody tr').first())).toBe(true);
  }
  await page.keyboard.press('Tab');
  await expectText(page.locator(':focus'), 'Climber200');
  await page.getByRole('button', { name: 'Page 1' }).click();
  await expectText(page.locator('tbody tr').first(), /^1Climber1/);
  await page.goto(`${stack.url}/leaderboard?page=99&server=10`);
  await page.waitForURL('**/leaderboard?server=10&page=3');
  await expectSoundPage(page);
});

test("on a phone, a profile's rank leads to their own row, whole and easy to tap", async () => {
  await site.renew(LONG_NAME);
  await stack.idle();
  await flushAndTally(stack);
  const page = await site.visit(`/players/${LONG_NAME}`, { width: 390 });
  await page.locator('a[href^="/leaderboard?"]').click();
  const row = page.locator('tr[aria-current]');
  await expectText(row, new RegExp(`^160${LONG_NAME}.+×\\d.*Immortal8,305`));
  await eventually(() => inView(row)).toBe(true);
  expect(await page.getByLabel('Server').inputValue()).toBe('10');
  expect(await row.locator('th').evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);
  for (const target of [row.getByRole('link'), page.getByRole('button', { name: 'Page 2' })])
    expect((await target.boundingBox()).height).toBeGreaterThanOrEqual(44);
  await expectSoundPage(page);

  await page.goBack();
  await page.locator('a[href^="/leaderboard?"]').click();
  await eventually(() => inView(row)).toBe(true);
});

test('the finder offers every match, and says when there is none', async () => {
  const page = await site.visit('/leaderboard');
  const finder = page.getByRole('searchbox', { name: 'Find a name' });
  await finder.fill('climber24');
  await finder.press('Enter');
  await expectText(page.locator('tr[aria-current]'), /^24Climber24/);
  await page.getByRole('button', { name: 'Climber243' }).click();
  await expectText(page.locator('tr[aria-current]'), /^244Climber243/);
  await eventually(() => inView(page.locator('tr[aria-current]'))).toBe(true);
  await finder.fill('<b>Nobody');
  await finder.press('Enter');
  await expectText(page.locator('.found'), 'has “<b>Nobody”. It lists the top 252.');
});

test('a past season is fetched when it is opened, and a server can be chosen', async () => {
  const page = await site.visit('/leaderboard');
  await stack.site.admin.call('POST', '/api/admin/pause');
  await page.getByLabel('Season').selectOption(String(stack.sim.seasonId - 2));
  await page.getByText('Fetching this season’s final standings').waitFor();
  await stack.site.admin.call('POST', '/api/admin/resume');
  await expectText(page.locator('tbody tr'), /^1VeteranEuropeImmortal9,100/);
  await expectText(page.locator('.page-heading'), 'Final standings');
  await page.getByLabel('Server').selectOption('Asia');
  await page.getByText('lists nobody').waitFor();
  await expectSoundPage(page);
});

test('a pre-season shows the final board, and says so', async () => {
  const { db, events } = stack.store;
  const startsAt = new Date().toISOString();
  const id = stack.sim.seasonId + 1;
  const preseason = { id, number: 99, preseason: true, startsAt, endsAt: startsAt };
  await writeDocument(db, 'seasons', [...(await readDocument(db, 'seasons')), preseason]);
  await events.publish({ documents: true });
  await stack.services.queue.push('leaderboard', { lane: 'import' });
  await stack.idle();
  for (const [path, rows] of [
    ['/leaderboard', 100],
    ['/', 10],
  ]) {
    const page = await site.visit(path);
    await page.getByText(/Season \d+ · Final standings/).waitFor();
    await expectCount(page.locator('.ladder tbody tr'), rows);
  }
});
