import { expect, onTestFinished, test } from 'vitest';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText, search } from './visitor.ts';

const { stack, ...site } = sharedSite({ env: { RENEW_COOLDOWN_SECONDS: '30' } });

const status = (page) => page.locator('.renewal-status');
const clickRenew = (page) => page.getByRole('button', { name: 'Renew stats' }).click();

async function pauseWorkers() {
  await stack.site.admin.post('/api/admin/pause');
  onTestFinished(() => stack.site.admin.post('/api/admin/resume'));
}

test("opening a stranger's URL spends no budget, and the button then ends in a cooldown", async () => {
  stack.sim.addPlayer('Stranger', { games: 3 });
  const page = await site.visit('/players/Stranger');
  await page.getByText('not on this site yet').waitFor();
  await expectSoundPage(page);
  expect(stack.sim.calls.filter(({ nickname }) => nickname === 'Stranger')).toEqual([]);

  // The cooldown is the server's, however wrong the visitor's clock is.
  await page.clock.setSystemTime(Date.now() - 3_600_000);
  await clickRenew(page);
  await expectText(status(page), '3 new games');
  await page.getByRole('button', { name: /Renew in \d\d? s/, disabled: true }).waitFor();
});

test('a reload in mid-renewal loses nothing, and a bystander sees the same', async () => {
  stack.sim.addPlayer('Patient', { games: 4 });
  await pauseWorkers();
  const page = await site.visit('/');
  const bystander = await site.visit('/players/Patient');
  await search(page, 'Patient');
  await expectText(status(page), 'Position 1 in the queue');
  await page.reload();
  await expectText(status(page), 'Position 1 in the queue');
  await expectText(status(bystander), 'Position 1 in the queue');

  await stack.site.admin.post('/api/admin/resume');
  for (const tab of [page, bystander]) {
    await expectText(status(tab), '4 new games');
    await expectCount(tab.locator('.game-row'), 4);
  }
});

test('the button works with the socket down', async () => {
  stack.sim.addPlayer('Offline', { games: 2 });
  await pauseWorkers();
  const page = await site.visit('/', { expectedErrors: /WebSocket/ });
  await page.routeWebSocket(/socket\.io/, (socket) => socket.close());
  await page.goto(`${stack.url}/players/Offline`);
  await clickRenew(page);
  await expectText(status(page), 'Position 1 in the queue');
  await stack.site.admin.post('/api/admin/resume');
  await expectText(status(page), '2 new games');
  await expectCount(page.locator('.game-row'), 2);
});

test('a first import shows its newest games at once, and fills in by itself', async () => {
  const player = stack.sim.addPlayer('Veteran');
  player.play(35, { mode: 'ranked' });
  player.play(10, { mode: 'normal' });
  const olderPages = stack.sim.hold({ nickname: 'Veteran', next: 'any' });
  onTestFinished(olderPages.release);
  const page = await site.visit('/');
  await search(page, 'Veteran');
  await expectText(page.locator('.history'), /10 games since .*Importing older games/);
  await expectCount(page.locator('.game-row'), 10);
  await expectText(status(page), '10 new games so far');
  await page.getByText('Partial', { exact: true }).waitFor();
  await expectText(page.locator('.identity'), 'Rank not known yet');
  expect((await stack.site.get('/api/players/Veteran/line')).body).toContain('Rank not known yet');
  olderPages.release();
  await expectText(page.locator('.standing'), / RP$/);
  await expectText(status(page), /^45 new games$/);
  await expectText(page.locator('.history'), /45 games since .*History complete/);
  await expectCount(page.locator('.game-row'), 20);
});

test('tells no such player, no recent games and maintenance apart', async () => {
  stack.sim.addPlayer('Idle');
  stack.sim.addPlayer('Unlucky', { games: 1 });
  const page = await site.visit('/', { expectedErrors: /status of (404|503) .*\/renew$/ });
  await search(page, 'Idle');
  await expectText(status(page), 'No games in the last 90 days');
  await page.getByText('No games yet').waitFor();

  await search(page, 'Nobody');
  await expectText(status(page), 'knows no player of this name');
  expect(await page.getByRole('search').getByRole('combobox').inputValue()).toBe('Nobody');

  stack.sim.behaviour.maintenance = true;
  onTestFinished(() => void (stack.sim.behaviour.maintenance = false));
  await search(page, 'Unlucky');
  await expectText(status(page), 'under maintenance');
  await expectSoundPage(page);
});

test('a plea to slow down goes away when its wait is over', async () => {
  stack.sim.addPlayer('Hasty', { games: 1 });
  const page = await site.visit('/players/Hasty', { expectedErrors: /status of 429/ });
  const json = { status: 429, code: 'rate_limited', retryAfterSeconds: 2 };
  await page.route('**/renew', (route) => route.fulfill({ status: 429, json }), { times: 1 });
  await clickRenew(page);
  await expectText(status(page), 'Too many requests');
  await expectText(status(page), /^$/);

  await stack.services.budget.throttled(2000);
  await clickRenew(page);
  await expectText(status(page), 'asked us to slow down');
  await expectText(status(page), '1 new game');
});
