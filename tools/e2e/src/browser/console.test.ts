import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../site-client.ts';
import { startQuitter } from './quitter.ts';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText, tile } from './visitor.ts';

const { stack, ...site } = sharedSite();

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const panel = (page, name) => page.getByRole('region', { name, exact: true });

async function signIn(page, token) {
  await page.getByLabel('Admin token').fill(token);
  await press(page, 'Sign in');
}

async function openConsole(options) {
  const page = await site.visit('/admin', options);
  page.on('dialog', (dialog) => dialog.accept());
  await signIn(page, ADMIN_TOKEN);
  await panel(page, 'Lanes').waitFor();
  return page;
}

test('a wrong token is refused, and the right one is kept for this tab only', async () => {
  const page = await site.visit('/admin', {
    expectedErrors: /status of 401/,
    width: 390,
    colorScheme: 'dark',
  });
  await signIn(page, 'wrong');
  await expectText(page.getByRole('alert'), 'missing or wrong');
  await signIn(page, ADMIN_TOKEN);
  await page.reload();
  await expectText(panel(page, 'Processes'), /scheduler Leader/);
  await expectText(panel(page, 'Duties'), /census.*paused Off, by CENSUS/);
  await expectSoundPage(page);
  expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain(ADMIN_TOKEN);
  await press(page, 'Sign out');
  await page.getByLabel('Admin token').waitFor();
});

test('shows a paused queue filling, says why its player is stale, and resumes', async () => {
  await site.addStored('Waiter', { games: 1 });
  await stack.idle();
  const page = await openConsole();
  await press(page, 'Pause workers');
  await page.getByText('The queue is paused.').waitFor();
  await stack.site.renew('Waiter', '?wait=0');
  await expectText(tile(page, 'Queued').first(), /^1$/);
  await expectText(panel(page, 'Queue depth'), 'click 1');
  await page.getByLabel('Nickname to diagnose').fill('Waiter');
  await press(page, 'Diagnose');
  await expectText(page.locator('.findings'), /paused/);
  await expectSoundPage(page);

  await press(page, 'Resume workers');
  await expectText(tile(page, 'Queued').first(), /^0$/);
  await press(page, 'Clear cache');
  await page.getByText('Cleared.').waitFor();
});

test('issues and revokes a channel, erases a player and lifts the bar', async () => {
  await site.addStored('Guest', { games: 1 });
  await stack.flushed();
  const page = await openConsole();
  await page.getByLabel('Streamer’s nickname').fill('Guest');
  await press(page, 'Issue channel');
  expect(await page.getByLabel('Stream key for OBS').inputValue()).toMatch(/^\w+\?key=.{20,}/);
  await press(page, 'Close');
  await expectText(panel(page, 'Channels'), 'Guest');
  await press(page, 'Revoke');
  await expectText(panel(page, 'Channels'), 'No RTMP channel');

  const erasure = panel(page, 'Erase a player');
  async function lookUp(nickname, expected) {
    await page.getByLabel('Nickname to erase').fill(nickname);
    await press(page, 'Look up');
    await expectText(erasure, expected);
  }
  await lookUp('Gust', 'Nothing is stored about Gust');
  await lookUp('Guest', /The profile of Guest.*in 1 game/);
  await press(page, 'Erase Guest');
  await expectText(erasure, /Erased Guest\..*Scrubbing has ended/);
  expect((await stack.site.renew('Guest')).body.code).toBe('player_erased');
  await lookUp('Guest', 'Guest is barred');
  await press(page, 'Lift the bar');
  await expectText(erasure, 'can be looked up again');
  await site.renew('Guest');
});

test('lists a row that was set aside, which its profile admits, and says why a retry fails', async () => {
  stack.sim.addPlayer('Broken', { games: 1 }).play(1, { row: { gameRank: 'first' } });
  await site.renew('Broken');
  await stack.flushed();
  const profile = await site.visit('/players/Broken');
  await expectText(profile.locator('.history'), '1 game could not be read');
  const page = await openConsole({ expectedErrors: /status of 400/ });
  await expectText(panel(page, 'Set-aside rows'), 'Broken');
  await press(page, 'Retry');
  await expectText(panel(page, 'Set-aside rows'), 'still cannot be stored');
  await press(page, 'Retry all');
  await expectText(panel(page, 'Set-aside rows'), /1 in all.*0 stored; 1 still cannot be/);
});

test('lists a job that was given up on, and queues it again', async () => {
  const player = await site.addStored('Jinxed', { games: 1 });
  await stack.idle();
  const stopQuitter = await startQuitter(stack);
  player.play(1);
  expect((await stack.site.renew('Jinxed')).body.code).toBe('upstream_down');
  await stopQuitter();
  const page = await openConsole();
  await expectText(panel(page, 'Dead letters'), /Renewal of Jinxed.*out of luck.*1 in all/);

  await stack.start('worker');
  await panel(page, 'Dead letters').getByRole('button', { name: 'Retry', exact: true }).click();
  await expectText(panel(page, 'Dead letters'), 'No job has been given up on');
  await stack.idle();
  expect(await stack.site.games('Jinxed')).toHaveLength(2);
});

test('with Redis down, the console says so and a profile is marked as possibly behind', async () => {
  await site.addStored('Survivor', { games: 3 });
  await stack.flushed();
  const page = await openConsole();
  await stack.redisServer.kill();
  await page.getByText('Redis is down: renewals').waitFor();
  await expectText(panel(page, 'Duties'), /flush.*failing Redis is down/);

  const profile = await site.visit('/players/Survivor', { expectedErrors: /status of 503/ });
  await profile.getByText('Possibly behind').waitFor();
  await expectCount(profile.locator('.game-row'), 3);
  await press(profile, 'Renew stats');
  await expectText(profile.locator('.renewal-status'), 'cannot reach its storage');
});
