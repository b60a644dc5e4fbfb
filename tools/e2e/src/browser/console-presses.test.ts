import { expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '../site-client.ts';
import { startQuitter } from './quitter.ts';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText } from './visitor.ts';

const { stack, ...site } = sharedSite({ env: { HOOK_SECRET: undefined } });

const button = (page, name) => page.getByRole('button', { name, exact: true }).first();
const panel = (page, name) => page.getByRole('region', { name, exact: true });

/** The console, and the changes that it has asked for. */
async function openConsole(options) {
  const page = await site.visit('/admin', options);
  const changes = [];
  page.on('request', (request) => {
    if (request.method() !== 'GET') changes.push(request.url().split('/api/admin')[1]);
  });
  await page.getByLabel('Admin token').fill(ADMIN_TOKEN);
  await button(page, 'Sign in').click();
  await panel(page, 'Lanes').waitFor();
  return { page, changes };
}

/** A double click whose second half comes after the page has changed, as on a quick server. */
async function slowDoubleClick(page, name, changed) {
  await button(page, name).click();
  await changed();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('pressing Pause twice leaves the queue paused', async () => {
  const { page, changes } = await openConsole();
  const paused = page.getByText('The queue is paused.');
  await slowDoubleClick(page, 'Pause workers', () => paused.waitFor());
  await page.keyboard.press('Enter');
  await button(page, 'Resume workers').dblclick();
  await expectCount(paused, 0);
  expect(changes).toEqual(['/pause', '/resume']);
});

test('pressing Issue twice makes one channel, whose dialog says what is missing', async () => {
  await site.addStored('Guest', { games: 1 });
  const { page, changes } = await openConsole({ width: 390 });
  await page.getByLabel('Streamer’s nickname').fill('Guest');
  await button(page, 'Issue channel').evaluate((issue) => [issue.click(), issue.click()]);
  const dialog = page.getByRole('dialog');
  await expectText(dialog, 'HOOK_SECRET is not set');
  await page.keyboard.press('Enter');
  await expectSoundPage(page);
  expect(await dialog.isVisible()).toBe(true);
  expect(await page.getByLabel('Server for OBS').inputValue()).toBe('rtmp://127.0.0.1:1935/live');
  expect(changes).toEqual(['/channels']);
});

test('dead letters are retried and dismissed singly or together, once for a double click', async () => {
  const stopQuitter = await startQuitter(stack);
  for (let game = 1000; game < 1103; game++)
    await stack.services.queue.push(`game:${game}`, { lane: 'import' });
  await stack.idle();
  onTestFinished(stopQuitter);
  await stack.services.queue.pause();

  const { page, changes } = await openConsole();
  const letters = panel(page, 'Dead letters');
  await expectText(letters, '103 in all; the newest 100 are shown');
  await slowDoubleClick(page, 'Retry', () => expectText(letters, /Queued\..*103 in all/));
  await expectSoundPage(page);
  await slowDoubleClick(page, 'Dismiss', () => expectText(letters, '102 in all'));
  expect(changes).toEqual(['/dead-letters/retry', '/dead-letters/dismiss']);

  await button(page, 'Retry all').click();
  await expectText(letters, /102 in all.*Queued\./);
  await button(page, 'Resume workers').click();
  await stack.idle();
  page.once('dialog', (confirmation) => confirmation.accept());
  await button(page, 'Dismiss all').click();
  await expectText(letters, 'No job has been given up on');
});
