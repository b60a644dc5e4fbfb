import { LiveSessions } from '@restat/live';
import { expect, test } from 'vitest';
import { issueChannel } from '../channel.ts';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage, expectText } from './visitor.ts';

const { stack, ...site } = sharedSite({
  env: {
    CLIENT_RENEWS_PER_MINUTE: undefined,
    OVERLAY_GRACE_SECONDS: '0.5',
    LIVE_RENEW_SECONDS: '1',
  },
});

async function inObs(token, options) {
  const page = await site.visit('/healthz', options);
  await page.addInitScript(
    'window.obsstudio = { getStatus: (reply) => reply({ streaming: true }) }',
  );
  await page.goto(`${stack.url}/overlay/${token}`);
  await page.locator('.overlay').waitFor();
  return page;
}

test("a channel's overlay is managed by keyboard from its URL, and OBS shows no control", async () => {
  await site.addStored('Caster', { games: 1, rp: 5100 });
  const { token } = await issueChannel(stack.site, 'Caster');
  const obs = await inObs(token);
  await obs.mouse.move(50, 50);
  expect(await obs.locator('a, button, input').count()).toBe(0);

  const page = await site.visit(`/overlay/${token}`, { width: 390 });
  const link = page.getByRole('link', { name: 'Overlay settings' });
  expect(await link.evaluate((one) => getComputedStyle(one).opacity)).toBe('0');
  await page.keyboard.press('Tab');
  await eventually(() => link.evaluate((one) => getComputedStyle(one).opacity)).toBe('1');
  await page.keyboard.press('Enter');

  await page.getByLabel('Delay in seconds').fill('90');
  await page.keyboard.press('Enter');
  await page.getByText('Delay saved.').waitFor();
  await page.getByRole('group', { name: 'Overlay language' }).getByText('한국어').press('Enter');
  for (const one of [obs, page])
    await expectText(one.locator('.overlay'), '방송 시작을 기다리는 중');
  await expectText(page.locator('h1'), 'Overlay settings');
  expect(await page.locator('html').getAttribute('lang')).toBe('en');
  await expectSoundPage(page);
  expect((await stack.site.get(`/api/overlays/${token}`)).body).toMatchObject({
    delaySeconds: 90,
    language: 'ko',
  });

  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'Revoke URL' }).press('Enter');
  for (const one of [obs, page]) await expectText(one.locator('main'), 'was revoked');
});

test('after a rename, the profile leads to an overlay made here, and to a pasted one', async () => {
  const player = await site.addStored('Before', { games: 1 });
  const page = await site.visit('/players/Before');
  await page.getByRole('button', { name: 'Stream overlay' }).click();
  await page.getByRole('button', { name: 'Make an overlay URL' }).click();
  const url = await page.getByLabel('Browser source URL').inputValue();
  await page.goto('about:blank');
  player.rename('After');
  player.play(1);
  await site.renew('After');

  await page.goto(`${stack.url}/players/After`);
  await page.getByRole('button', { name: 'Stream overlay' }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'Before' }).click();
  await expectText(page.locator('.overlay'), 'After');
  await page.goBack();
  await page.getByRole('button', { name: 'Stream overlay' }).click();
  expect(await page.getByLabel('Browser source URL').inputValue()).toBe(url);

  const elsewhere = await site.visit('/players/After');
  await elsewhere.getByRole('button', { name: 'Stream overlay' }).click();
  const box = elsewhere.getByLabel('Paste its URL');
  await box.fill(url.slice(0, -3));
  await box.press('Enter');
  await expectText(elsewhere.getByRole('alert'), 'not a whole overlay URL');
  await box.fill(` ${url}?preview=1 `);
  await box.press('Enter');
  await expectText(elsewhere.locator('.overlay-settings .overlay'), 'After');
});

test('an outage longer than the grace keeps the numbers of a stream that never stopped', async () => {
  const player = await site.addStored('Steady', { games: 1, rp: 4000 });
  const make = async () => (await stack.site.post('/api/players/Steady/overlays')).body.token;
  const options = { expectedErrors: /WebSocket/ };
  const [steady, stopped] = [
    await inObs(await make(), options),
    await inObs(await make(), options),
  ];
  for (const page of [steady, stopped]) await expectText(page.locator('.overlay'), 'No games yet');
  player.play(1, { mode: 'ranked', placement: 1, startedAt: new Date(Date.now() - 899_000) });
  for (const page of [steady, stopped]) await expectCount(page.locator('.placement'), 1);
  await steady.evaluate(`
    window.shown = new Set();
    const note = () => shown.add(document.querySelector('.overlay').textContent);
    note();
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true })`);

  const live = new LiveSessions(stack.store, stack.services.config);
  const ids = async () => (await live.list()).map(({ session }) => session.id);
  const before = await ids();
  await stack.running('api')[0].stop();
  await stopped.evaluate('dispatchEvent(new CustomEvent("obsStreamingStopped"))');
  await eventually(ids).toEqual([]);
  await stack.start('api', { PORT: new URL(stack.url).port });

  await expectText(stopped.locator('.overlay'), 'Waiting for the stream');
  await eventually(ids).toEqual([expect.toBeOneOf(before)]);
  expect(await steady.evaluate('[...shown]')).toEqual([expect.stringContaining('#1')]);

  await stopped.evaluate('dispatchEvent(new CustomEvent("obsStreamingStarted"))');
  await expectText(stopped.locator('.overlay'), 'No games yet');
});
