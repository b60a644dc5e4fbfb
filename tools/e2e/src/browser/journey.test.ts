import { describe, expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText, search, tile } from './visitor.ts';

const { stack, ...site } = sharedSite({
  prepare(sim) {
    sim.addPlayer('Champion', { games: 3, rp: 9000 });
    for (let rank = 2; rank <= 101; rank++)
      sim.addPlayer(`Rival${rank}`, { games: 1, rp: 9000 - rank });
  },
});

const WORDS = {
  en: {
    demo: 'simulated',
    renew: 'Renew stats',
    news: '3 new games',
    same: 'Up to date',
    games: 'Games',
    statistics: 'Statistics',
    bot: 'Bot',
    tier: 'Platinum 3',
    ladder: 'Leaderboard',
    characters: 'Characters',
    unofficial: 'unofficial',
  },
  ko: {
    demo: '가상',
    renew: '전적 갱신',
    news: '새 게임 3개',
    same: '최신 상태',
    games: '게임',
    statistics: '통계',
    bot: '봇',
    tier: '플래티넘 3',
    ladder: '순위표',
    characters: '실험체',
    unofficial: '비공식',
  },
};

describe.each([
  { language: 'en', width: 1280, colorScheme: 'light', nickname: 'Desk' },
  { language: 'ko', width: 390, colorScheme: 'dark', nickname: '여덟글자닉네임임' },
])('in $language at $width px, $colorScheme', ({ language, width, colorScheme, nickname }) => {
  test('a visitor searches, renews, and opens a game, the ladder and the characters', async () => {
    const words = WORDS[language];
    const player = stack.sim.addPlayer(nickname, { games: 6, rp: 4000 });
    const page = await site.visit('/', { locale: language, width, colorScheme });
    await expectText(page.getByRole('banner'), words.demo);
    await expectText(page.getByRole('contentinfo'), words.unofficial);
    await page.getByRole('link', { name: 'Champion' }).waitFor();
    await expectSoundPage(page);

    await search(page, nickname);
    await expectCount(page.locator('.game-row'), 6);
    await expectText(page.locator('.standing'), words.tier);
    expect(await page.title()).toContain(nickname);

    player.play(1, { mode: 'cobalt' });
    player.play(1, { mode: 'ranked', placement: 1 });
    const [gameId] = player.play(1, { mode: 'ranked', placement: 2, bots: 3 });
    await page.getByRole('button', { name: words.renew }).click();
    await expectText(page.locator('.renewal-status'), words.news);
    await expectCount(page.locator('.game-row'), 8);
    await expectText(tile(page, words.games).first(), /^8$/);
    await expectSoundPage(page);

    await page.getByRole('button', { name: words.renew }).click();
    await expectText(page.locator('.renewal-status'), words.same);
    if (width < 900) {
      await page.getByRole('button', { name: words.statistics }).click();
      await page.locator('.chart canvas').waitFor();
      await expectSoundPage(page);
      await page.locator('.profile-body > .segments button').first().click();
    }

    await page.locator('.game-opener').first().click();
    await page.locator('.opened-game > p > a').click();
    await expectCount(page.locator('.game-row'), 0);
    await expectCount(page.locator('.participant'), 24);
    expect(page.url()).toBe(`${stack.url}/games/${gameId}`);
    await expectCount(page.getByText(words.bot, { exact: true }), 3);
    await expectText(page.locator('.participant[aria-current]'), nickname);
    await expectSoundPage(page);

    await page.getByRole('link', { name: words.ladder, exact: true }).click();
    await expectText(page.locator('.ladder tbody tr').first(), /Champion.*9,000/);
    await expectSoundPage(page);

    await page.getByRole('link', { name: words.characters, exact: true }).click();
    await page.locator('.character-table tbody tr').first().waitFor();
    await expectSoundPage(page);
  }, 60_000);
});

test('the language and theme switches outlast a reload', async () => {
  const page = await site.visit('/', { colorScheme: 'light' });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  await page.getByRole('button', { name: 'Switch to the dark theme' }).waitFor();
  const light = await background();
  await page.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await page.getByRole('combobox', { name: 'Language' }).selectOption('한국어');
  await page.reload();
  await page.getByRole('button', { name: '밝은 테마로 전환' }).waitFor();
  expect(await page.locator('html').getAttribute('lang')).toBe('ko');
  expect(await background()).not.toBe(light);
});

test('the leaderboard pages, and a name on it renews that player', async () => {
  const page = await site.visit('/leaderboard');
  await expectText(page.getByRole('region', { name: 'Tier cut-offs' }), /Mythril7,600/);
  const figures = await page
    .locator('.ladder td')
    .last()
    .evaluate((cell) => getComputedStyle(cell).fontVariantNumeric);
  expect(figures).toBe('tabular-nums');
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('link', { name: 'Rival101' }).click();
  await expectText(page.locator('.standing'), '8,899 RP');
});

test('a page that could not load says so, and recovers on request', async () => {
  const page = await site.visit('/characters', { expectedErrors: /ERR_INTERNET_DISCONNECTED/ });
  await page.getByText('Bots are left out').waitFor();
  await page.context().setOffline(true);
  await page.getByRole('button', { name: 'Rumble' }).click();
  await expectText(page.getByRole('alert'), 'cannot be reached');
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.context().setOffline(false);
  await page.getByText('No games in this sample').waitFor();
});

const RENEW = { en: 'Renew stats', ja: '戦績を更新', zh: '更新战绩' };

/** Gives the languages whose texts the page has fetched. */
function fetchedLanguages(page) {
  return page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap(({ name }) => /\/assets\/(en|ko|ja|zh)-[\w-]+\.js$/.exec(name)?.[1] ?? []),
  );
}

test("a page loads a language when it is chosen, with the game's names in it", async () => {
  const [game] = (await site.addStored('Polyglot', { games: 1 })).history();
  const page = await site.visit('/players/Polyglot', { width: 390 });
  await page.getByRole('button', { name: RENEW.en }).waitFor();
  expect(await fetchedLanguages(page)).toEqual(['en']);

  for (const [language, script] of [
    ['ja', /\p{Script=Katakana}/u],
    ['zh', /\p{Script=Han}/u],
  ]) {
    const { characters } = (await stack.site.get(`/api/catalog?language=${language}`)).body;
    const name = characters[game.characterCode];
    expect(name).toMatch(script);
    await page.locator('.language-menu select').selectOption(language);
    await page.getByRole('button', { name: RENEW[language] }).waitFor();
    await expectText(page.locator('.game-row'), name);
    expect(await page.locator('html').getAttribute('lang')).toBe(language);
    await expectSoundPage(page);
    const link = await page.locator('a[href*="/export"]', { hasText: 'CSV' }).getAttribute('href');
    expect(await (await fetch(stack.url + link)).text()).toContain(name);
  }
  expect(await fetchedLanguages(page)).toEqual(['en', 'ja', 'zh']);
});

test("a first visit is in the browser's language, and takes little of the site's font", async () => {
  const page = await site.visit('/', { locale: 'ko-KR' });
  await page.getByRole('combobox', { name: '언어' }).waitFor();
  expect(await fetchedLanguages(page)).toEqual(['ko']);
  const slices = await page.evaluate(
    async () =>
      [...(await document.fonts.ready)].filter(({ status }) => status === 'loaded').length,
  );
  expect(slices).toBeGreaterThan(0);
  expect(slices).toBeLessThan(20);
});
