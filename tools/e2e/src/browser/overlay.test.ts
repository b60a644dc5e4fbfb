import { expect, test } from 'vitest';
import { HOOK_SECRET } from '../stack.ts';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage, expectText } from './visitor.ts';

const { stack, ...site } = sharedSite({
  env: { LIVE_RENEW_SECONDS: '1', OVERLAY_GRACE_SECONDS: '60', LIVE_GRACE_SECONDS: '1' },
});

/** A scripted game lasts 15 minutes; this one ends after whatever the test did before. */
const endingNow = () => new Date(Date.now() - 899_000);
const placements = (page) => page.locator('.overlay .placement').allTextContents();
const sessionsOf = async (nickname) =>
  (await stack.site.admin.get('/api/admin/status')).body.redis.sessions.filter(
    (session) => session.nickname === nickname,
  );

async function overlayPath(nickname) {
  const { body } = await stack.site.post(`/api/players/${nickname}/overlays`, {});
  return `/overlay/${body.token}`;
}

test('an overlay is made, delayed, reset and revoked from the profile', async () => {
  const player = await site.addStored('Maker', { games: 2, rp: 5100 });
  const profile = await site.visit('/players/Maker', { width: 390 });
  await profile.getByRole('button', { name: 'Stream overlay' }).click();
  let creations = 0;
  profile.on('request', (request) => (creations += Number(request.url().endsWith('/overlays'))));
  await profile
    .getByRole('button', { name: 'Make an overlay URL' })
    .evaluate((button) => [button.click(), button.click()]);
  await expectText(profile.locator('.overlay'), /Diamond 4.*Waiting for the stream/);
  await expectSoundPage(profile);
  const opened = profile.context().waitForEvent('page');
  await profile.getByRole('link', { name: 'Open a preview' }).click();
  await expectText((await opened).locator('.overlay'), /Diamond 4.*Waiting for the stream/);
  expect(await sessionsOf('Maker')).toEqual([]);
  expect(creations).toBe(1);
  const url = await profile.getByLabel('Browser source URL').inputValue();

  await profile.reload();
  await profile.getByRole('button', { name: 'Stream overlay' }).click();
  expect(await profile.getByLabel('Browser source URL').inputValue()).toBe(url);

  const source = await site.visit(new URL(url).pathname);
  await expectText(source.locator('.overlay'), 'No games yet');
  player.play(1, { mode: 'ranked', placement: 4, startedAt: endingNow() });
  await eventually(() => placements(source)).toEqual(['#4']);
  await expectCount(profile.locator('.badge.live'), 0);

  const command = await profile.getByLabel('command for Nightbot').inputValue();
  const [, lineUrl] = /^!commands add !rank \$\(urlfetch (\S+)\)$/.exec(command);
  expect(await (await fetch(lineUrl)).text()).toMatch(/^\[Maker\] .* This session: 1 game, 0 wins/);
  expect(command).not.toContain(url.split('/').at(-1));
  await profile.getByRole('button', { name: 'StreamElements' }).click();
  expect(await profile.getByLabel('command for StreamElements').inputValue()).toBe(
    `!command add !rank $(customapi ${lineUrl})`,
  );

  for (const [delay, shown] of [
    ['600', []],
    ['0', ['#4']],
  ]) {
    await profile.getByLabel('Delay in seconds').fill(delay);
    await profile.getByRole('button', { name: 'Save' }).click();
    await eventually(() => placements(source)).toEqual(shown);
  }

  await profile.getByRole('button', { name: 'Reset session' }).click();
  await eventually(() => placements(source)).toEqual([]);

  profile.once('dialog', (dialog) => dialog.accept());
  await profile.getByRole('button', { name: 'Revoke URL' }).click();
  await expectText(source.locator('.overlay'), 'was revoked');
  await profile.getByRole('button', { name: 'Make an overlay URL' }).waitFor();
});

test('in OBS, a session starts only when the stream does', async () => {
  await site.addStored('Rehearser', { games: 1 });
  const page = await site.visit('/healthz');
  await page.addInitScript(
    'window.obsstudio = { getStatus: (reply) => reply({ streaming: false }) }',
  );
  await page.goto(stack.url + (await overlayPath('Rehearser')));
  await expectText(page.locator('.overlay'), 'Waiting for the stream');
  expect(await sessionsOf('Rehearser')).toEqual([]);

  await page.evaluate('dispatchEvent(new CustomEvent("obsStreamingStarted"))');
  await eventually(() => sessionsOf('Rehearser')).toMatchObject([{ connections: 1 }]);
  await page.evaluate('dispatchEvent(new CustomEvent("obsStreamingStopped"))');
  await eventually(() => sessionsOf('Rehearser')).toMatchObject([{ connections: 0 }]);
});

test("a channel's stream marks an open profile as live, and is listed afterwards", async () => {
  const player = await site.addStored('Caster', { games: 1, rp: 2000 });
  const { body } = await stack.site.admin.post('/api/admin/channels', { nickname: 'Caster' });
  const hook = (call) =>
    fetch(`${stack.url}/hooks/nginx-rtmp/${HOOK_SECRET}`, {
      method: 'POST',
      body: new URLSearchParams({
        app: 'live',
        addr: '127.0.0.1',
        clientid: '1',
        call,
        name: body.channel,
        key: body.streamKey,
      }),
    });
  const page = await site.visit('/players/Caster');
  await expectCount(page.locator('.game-row'), 1);

  await hook('publish');
  await page.locator('.identity .badge.live').waitFor();
  player.play(1, { mode: 'ranked', placement: 1, startedAt: endingNow() });
  await expectCount(page.locator('.game-row'), 2);
  await expectSoundPage(page);

  await hook('publish_done');
  await expectCount(page.locator('.badge.live'), 0);
  await expectText(
    page.getByRole('region', { name: 'Live sessions' }),
    /1 game · until .*\+\d+ RP#1/,
  );
});

test('a finished game appears by itself, and the numbers outlast a server restart', async () => {
  const player = await site.addStored('Streamer', { games: 2, rp: 4000 });
  const page = await site.visit(await overlayPath('Streamer'), { expectedErrors: /WebSocket/ });
  const card = page.locator('.overlay');
  await expectText(card, /Platinum 3.*4,000 RP.*No games yet/);
  const corner = await page.evaluate(
    '[document.documentElement, document.body].map((one) => getComputedStyle(one).backgroundColor)',
  );
  expect(corner).toEqual(['rgba(0, 0, 0, 0)', 'rgba(0, 0, 0, 0)']);

  player.play(1, { mode: 'ranked', placement: 1, startedAt: endingNow() });
  await eventually(() => placements(page)).toEqual(['#1']);
  await expectText(page.locator('.overlay-gain'), `+${player.rp - 4000} RP`);
  const before = await card.textContent();
  await page.evaluate('window.neverReloaded = true');

  const failedReconnect = page.waitForEvent('websocket');
  await stack.running('api')[0].kill();
  await failedReconnect;
  expect(await card.textContent()).toBe(before);

  await stack.start('api', { PORT: new URL(stack.url).port });
  player.play(1, { mode: 'ranked', placement: 5, startedAt: endingNow() });
  await eventually(() => placements(page)).toEqual(['#1', '#5']);
  expect(await page.evaluate('window.neverReloaded')).toBe(true);
});
