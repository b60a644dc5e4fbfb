import { expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage, expectText, search } from './visitor.ts';

const { stack, ...site } = sharedSite();

test('suggests stored players in any case and from an unfinished syllable, by keyboard alone', async () => {
  await site.addStored('Hazel', { games: 1 });
  await site.addStored('달빛', { games: 1 });
  const page = await site.visit('/');
  const box = page.getByRole('search').getByRole('combobox');
  await box.fill('hAZ');
  await expectText(page.getByRole('search').getByRole('option'), 'Hazel');
  await box.fill('달비');
  await expectText(page.getByRole('search').getByRole('option'), '달빛');
  await box.press('ArrowDown');
  await expectSoundPage(page);
  await box.press('Enter');
  await page.getByRole('heading', { name: '달빛' }).waitFor();
});

test('Enter during composition searches once, for the finished name', async () => {
  stack.sim.addPlayer('한글', { games: 1 });
  const page = await site.visit('/');
  const renewals = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && renewals.push(decodeURI(request.url())),
  );
  await page.getByRole('search').getByRole('combobox').focus();
  const entriesBefore = await page.evaluate('history.length');

  const input = await page.context().newCDPSession(page);
  await input.send('Input.insertText', { text: '한' });
  await input.send('Input.imeSetComposition', { text: '그', selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.press('Enter');
  expect(page.url()).toBe(`${stack.url}/`);
  await input.send('Input.insertText', { text: '글' });
  await page.keyboard.press('Enter');

  await expectCount(page.locator('.game-row'), 1);
  expect(renewals).toEqual([`${stack.url}/api/players/한글/renew`]);
  expect(await page.evaluate('history.length')).toBe(entriesBefore + 1);
});

test('names the fault in a nickname without asking the server', async () => {
  const page = await site.visit('/');
  await search(page, '   ');
  await expectText(page.getByRole('alert'), 'Type a nickname');
  await search(page, 'x'.repeat(300));
  await expectText(page.getByRole('alert'), 'at most 32 characters');
  expect(page.url()).toBe(`${stack.url}/`);
});

test('finds a name pasted with spaces and decomposed Hangul, and remembers it', async () => {
  stack.sim.addPlayer('별님', { games: 1 });
  const page = await site.visit('/');
  await search(page, ` ${'별님'.normalize('NFD')} `);
  await page.getByRole('button', { name: 'Favourite' }).click();
  await page.goto(stack.url);
  await expectText(page.getByRole('group', { name: 'Favourites' }), '별님');
  await expectText(page.getByRole('group', { name: 'Recent' }), '별님');
  await page.getByRole('button', { name: 'Clear' }).click();
  await expectCount(page.getByRole('group', { name: 'Recent' }), 0);
});

test('takes two words for one nickname if the game has it, and a link for its player', async () => {
  for (const name of ['NightOwl', 'Night', 'Owl', '달빛산책'])
    stack.sim.addPlayer(name, { games: 1 });
  await site.renew('달빛산책');
  const page = await site.visit('/', { expectedErrors: /404.*OwlNight/ });
  for (const [typed, name] of [
    ['Night Owl', 'NightOwl'],
    ['달빛 산책', '달빛산책'],
    [`${stack.url}/players/NightOwl?mode=ranked`, 'NightOwl'],
  ]) {
    await search(page, typed);
    await page.getByRole('heading', { name, level: 1 }).waitFor();
  }
  expect(stack.sim.calls.filter(({ nickname }) => nickname === 'Night')).toEqual([]);

  const names = () =>
    page.getByRole('article').getByRole('heading', { level: 2 }).allTextContents();
  await search(page, 'Night / Owl / night owl / NIGHTOWL');
  await eventually(names).toEqual(['Night', 'Owl', 'NightOwl']);
  await search(page, 'Owl Night');
  await eventually(names).toEqual(['Owl', 'Night']);

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate('navigator.clipboard.writeText("Night\\nOwl\\n")');
  await page.getByRole('search').getByRole('combobox').press('Control+V');
  await page.keyboard.press('Enter');
  await eventually(names).toEqual(['Night', 'Owl']);
});

test('another letter case opens the stored player, and can be looked up by itself', async () => {
  stack.sim.behaviour.caseSensitiveLookup = true;
  await site.addStored('Twin', { games: 1 });
  stack.sim.addPlayer('twin', { games: 2 });
  const page = await site.visit('/');
  await search(page, 'twin');
  await eventually(() => page.url()).toBe(`${stack.url}/players/Twin`);
  await page.getByRole('button', { name: 'Look for “twin” instead' }).click();
  await expectCount(page.locator('.game-row'), 2);
  expect(page.url()).toBe(`${stack.url}/players/twin`);
});
