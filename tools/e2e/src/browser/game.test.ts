import { expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText } from './visitor.ts';

const { stack, ...site } = sharedSite();

/** Opens a game as its link on that player's profile does. */
async function visitAs(nickname, gameId, options) {
  const page = await site.visit(`/games/${gameId}`, options);
  await page.evaluate((usr) => history.replaceState({ ...history.state, usr }, ''), { nickname });
  await page.reload();
  return page;
}

test('a game in progress says so, and fills in by itself once it is over', async () => {
  const [gameId] = stack.sim.addPlayer('Early').play(1, { inProgress: true, placement: 7 });
  await stack.site.renew('Early');
  const page = await site.visit(`/games/${gameId}`);
  const notice = page.getByText('In progress');
  const names = () => page.locator('main a[href^="/players/"]').count();
  await notice.waitFor();
  await expectSoundPage(page);
  const whileInProgress = await names();

  stack.sim.finishGame(gameId);
  await stack.services.schedule.schedule(`game:${gameId}`, 0);
  await notice.waitFor({ state: 'detached' });
  expect(await names()).toBeGreaterThan(whileInProgress);
});

test('on a phone, a player finds their own row whole, and reads an item by touch or key', async () => {
  const nickname = 'WWWWWWWWWWWWWWWW';
  const player = stack.sim.addPlayer(nickname, { rp: 4000 });
  const row = {
    killer: 'wildAnimal',
    killerCharacter: 'GiantMoth',
    placeOfDeath: '10',
    preMade: 2,
  };
  const [gameId] = player.play(1, { mode: 'ranked', placement: 8, row });
  await site.renew(nickname);
  const page = await visitAs(nickname, gameId, { width: 390, hasTouch: true });
  await expectCount(page.locator('.participant'), 24);
  await expectText(page.locator('.knock-downs li').first(), /^Giant Moth.*Old Pier$/);
  await expectSoundPage(page);

  const own = page.locator('.participant[aria-current]');
  await expectText(own, /Duo.*Platinum 3/);
  const [box, link] = [await own.boundingBox(), await own.getByRole('link').boundingBox()];
  expect(box.y).toBeGreaterThan(0);
  expect(box.y + box.height).toBeLessThan(844);
  expect(link.height).toBeGreaterThanOrEqual(44);
  expect(link.x + link.width).toBeLessThan(box.x + box.width);

  const { body: glossary } = await stack.site.get('/api/glossary');
  const { body: catalog } = await stack.site.get('/api/catalog');
  const [{ equipment, characterCode }] = await stack.site.games(nickname);
  const card = page.locator(':popover-open');
  async function expectCardOf({ code }) {
    await expectCount(card.locator('dt'), glossary.itemStats[code].length);
    await expectText(card, catalog.items[code]);
    await expectText(card, glossary.itemStats[code][0].name);
    const { x, width } = await card.boundingBox();
    expect([x >= 0, x + width <= 390]).toEqual([true, true]);
  }
  await own.getByRole('button', { name: catalog.items[equipment[0].code] }).tap();
  await expectCardOf(equipment[0]);
  for (const key of ['Escape', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expectCardOf(equipment[1]);
  await page.keyboard.press('Escape');
  await page
    .getByRole('button', { name: `Q · ${glossary.skills[`${characterCode}-Q`]}` })
    .waitFor();

  await page.getByRole('combobox', { name: 'Compare' }).selectOption('Damage taken');
  const taken = stack.sim.truth.game(gameId).participants[0].measures.damageTaken;
  await expectText(own.locator('.participant-measure b'), taken.toLocaleString('en'));
});

test('a solo game speaks of no team', async () => {
  const player = stack.sim.addPlayer('Alone');
  const [gameId] = player.play(1, { mode: 'loneWolf', inProgress: true, placement: 5 });
  await site.renew('Alone');
  const page = await visitAs('Alone', gameId);
  await page.getByText('In progress').waitFor();
  expect(await page.locator('main').ariaSnapshot()).not.toMatch(/\bteams?\b/i);
});

test('a late row is announced and fills in, and a name that changed hands is no link', async () => {
  const [late, mate, rival] = ['Late', 'Mate', 'Rival'].map((name) => stack.sim.addPlayer(name));
  const [gameId] = late.play(1, { with: [mate], against: [rival], late: true });
  await site.renew('Mate');
  const page = await site.visit(`/games/${gameId}`);
  const notice = page.getByText('1 player is missing');
  await notice.waitFor();
  await expectCount(page.getByRole('link', { name: 'Rival', exact: true }), 1);

  rival.rename('Renamed');
  await site.addStored('Rival', { games: 1 });
  late.publishLateRows();
  await stack.services.schedule.schedule(`game:${gameId}`, 0);
  await notice.waitFor({ state: 'detached' });
  await expectCount(page.locator('.participant'), 24);
  await expectText(page.locator('.participant', { hasText: 'Name at the time' }), 'Rival');
  await expectCount(page.getByRole('link', { name: 'Rival', exact: true }), 0);
});

test('a page whose renewal got a 404 still fills in, even after a wipe of Redis', async () => {
  const [gameId] = stack.sim.addPlayer('Wiped').play(1, { inProgress: true, placement: 7 });
  await site.renew('Wiped');
  await stack.site.post(`/api/games/${gameId}/renew`);
  await stack.flushed();
  const page = await site.visit('/', { expectedErrors: /status of 404 .*\/renew$/ });
  await page.route('**/renew', (route) =>
    route.fulfill({ status: 404, json: { status: 404, code: 'game_unavailable' } }),
  );
  const refused = page.waitForResponse('**/renew');
  await page.goto(`${stack.url}/games/${gameId}`);
  await refused;
  await expectText(page.locator('.notice'), /^In progress · Teams appear here as they finish. $/);

  stack.sim.finishGame(gameId);
  await stack.store.redis.flushall();
  await expectCount(page.locator('.participant'), 24);
  await expectCount(page.locator('.notice'), 0);
});

test('a leaver reads what they paid and who killed them, and reaches the winners by key', async () => {
  const player = stack.sim.addPlayer('Leaver', { rp: 4000 });
  const downs = { killer: 'player', killer2: 'player', killer3: 'player' };
  const row = { ...downs, playerDeaths: 2, deathDetails: '{"1":1,"2":1}' };
  const [gameId] = player.play(1, { mode: 'ranked', leaver: true, placement: 8, row });
  await site.renew('Leaver');
  const page = await visitAs('Leaver', gameId);
  await expectCount(page.locator('.participant'), 24);
  await expectText(page.locator('.rp-account'), /Penalty for leaving-76/);
  expect(await page.locator('.deaths li').allTextContents()).toEqual(['Alba', 'Anouk']);
  await expectCount(page.locator('.knock-downs li'), 3);

  await page.getByRole('combobox', { name: 'Compare' }).focus();
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await expectCount(page.locator('.team[data-result=win] a:focus'), 1);
});

test('a game of Cobalt has infusions, and names that do not load are said to be missing', async () => {
  const [gameId] = stack.sim.addPlayer('Infused').play(1, { mode: 'cobalt' });
  await site.renew('Infused');
  const page = await visitAs('Infused', gameId, { expectedErrors: /status of 500/ });
  const things = (name) => page.getByRole('group', { name }).getByRole('button');
  await expectCount(things('Infusions'), 3);
  await expectCount(things('Augments'), 1);

  const names = /\/api\/(catalog|glossary)/;
  await page.route(names, (route) => route.fulfill({ status: 500, json: {} }));
  await page.reload();
  const notices = page.getByText(/The names of .* could not be loaded/);
  await expectCount(notices, 2);
  await page.unroute(names);
  await expectCount(notices, 0);
  await expectText(things('Infusions').first(), /Serum|Tonic/);
});

test('someone whom the game names, but nobody can play, has no page', async () => {
  const page = await site.visit('/characters/9999/1', { expectedErrors: /status of 404/ });
  await page.getByRole('heading', { name: 'Page not found' }).waitFor();
});
