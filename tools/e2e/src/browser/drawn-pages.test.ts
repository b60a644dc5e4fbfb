import { beforeAll, expect, test } from 'vitest';
import { until } from '../until.ts';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage, expectText, search } from './visitor.ts';

const { stack, ...site } = sharedSite({
  prepare(sim) {
    for (let count = 0; count < 120; count++)
      sim.addPlayer(`Climber${count}`, { games: 1, rp: 9000 - count });
  },
});

const NO_SCRIPT = { javaScriptEnabled: false, width: 390 };

let gameId, pick;

beforeAll(async () => {
  [{ gameId }] = (await site.addStored('Drawn', { games: 30, rp: 4000 })).history();
  const get = async (path) => (await stack.site.get(path)).body;
  await stack.site.post(`/api/games/${gameId}/renew`);
  await stack.site.admin.post('/api/admin/groups', { name: 'Owls', nicknames: ['Drawn'] });
  await until('the group has its member', async () => (await get('/api/groups/owls')).members[0]);
  await stack.flushed();
  pick = await until('games count', async () => (await get('/api/characters')).characters[0]);
});

/** Holds back the site's scripts until the returned function is called. */
async function holdScripts(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/assets/*.js', (route) => released.then(() => route.continue()));
  return async () => {
    release();
    await page.locator('html[data-hydrated]').waitFor({ state: 'attached' });
  };
}

function layoutShift(page) {
  return page.evaluate(async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
  });
}

const PHONE = {
  width: 390,
  locale: 'en-GB',
  timezoneId: 'Pacific/Kiritimati',
  colorScheme: 'dark',
};
const DESKTOP = { width: 1280, locale: 'ja-JP', timezoneId: 'America/Los_Angeles' };

// Each page with something that only its real content has, for a visitor whose zone is not guessed.
test.for([
  ['/', '.highlights tbody tr', PHONE],
  ['/players/Drawn', '.game-row', PHONE],
  ['/players/drawn?season=all', '.game-row', DESKTOP],
  ['/games/:id', '.participant', PHONE],
  ['/groups/owls', 'tbody tr', PHONE],
  ['/leaderboard', 'tbody tr', PHONE],
  ['/characters', 'tbody tr', DESKTOP],
  ['/characters/:pick', '.tiles', PHONE],
  ['/about', 'dd', DESKTOP],
])(
  '%s shows before its script, which moves and fetches nothing',
  async ([route, content, visitor]) => {
    const path = route
      .replace(':id', gameId)
      .replace(':pick', `${pick.characterCode}/${pick.weaponCode}`);
    const page = await site.visit('/healthz', visitor);
    await page.evaluate(() => localStorage.setItem('restat:recent', '["Drawn", "Climber1"]'));
    const hydrate = await holdScripts(page);
    const calls = [];
    page.on('request', (request) => calls.push(/\/api\/\w+/.exec(request.url())?.[0] ?? []));
    const pushed =
      /players|groups/.test(path) &&
      page
        .waitForEvent('websocket')
        .then((socket) =>
          socket.waitForEvent('framereceived', ({ payload }) => /version/.test(payload)),
        );

    await page.goto(stack.url + path, { waitUntil: 'commit' });
    await page.locator(content).first().waitFor();
    expect(await page.locator('.skeleton:visible').count()).toBe(0);
    await hydrate();
    await pushed;
    await page.waitForLoadState('networkidle');
    expect(await layoutShift(page)).toBeLessThan(0.05);
    expect(calls.flat().filter((call) => !/catalog|glossary/.test(call))).toEqual([]);
  },
);

test('the next page comes in the time zone, theme and language of the visitor', async () => {
  const page = await site.visit('/players/Drawn');
  expect(await page.context().cookies()).toEqual([]);

  const far = await site.visit('/players/Drawn', { timezoneId: 'Asia/Kathmandu' });
  await far.getByRole('button', { name: 'Switch to the dark theme' }).click();
  await far.locator('.language-menu select').selectOption('ja');
  await far.getByRole('button', { name: '戦績を更新' }).waitFor();
  const time = await far.locator('.game-row time').first().textContent();

  await holdScripts(far);
  await far.goto(far.url(), { waitUntil: 'commit' });
  await expectText(far.locator('.game-row time').first(), time);
  expect(await far.locator('html[lang=ja][data-theme=dark]:not([data-hydrated])').count()).toBe(1);
});

test('without script, a visitor finds a new player, renews them and follows links', async () => {
  const player = stack.sim.addPlayer('Plain', { games: 2, rp: 3000 });
  const page = await site.visit('/', NO_SCRIPT);
  await search(page, ' Plain ');
  await page.getByRole('button', { name: 'Renew stats' }).click();
  await expectCount(page.locator('.game-row'), 2);
  player.play(1, { mode: 'ranked' });
  await page.getByRole('button', { name: 'Renew stats' }).click();
  await expectCount(page.locator('.game-row'), 3);
  await expectText(page.locator('.colophon'), 'Times are in UTC');
  await page.locator('.tiles').waitFor();

  await page.getByRole('link', { name: 'Leaderboard' }).click();
  await page.getByRole('button', { name: 'Next' }).click();
  await expectText(page.locator('tbody tr').first(), /^101/);

  await search(page, 'Drawn, Plain');
  await expectCount(page.locator('.player-card'), 2);
  await search(page, 'Misspelt');
  await page.getByRole('button', { name: 'Renew stats' }).click();
  await expectText(page.locator('.renewal-status'), 'knows no player');
});

test('a tap on Renew and a half-typed name are not lost before the script has come', async () => {
  const player = await site.addStored('Hasty', { games: 2, rp: 3000 });
  player.play(1, { mode: 'ranked' });
  const page = await site.visit('/healthz');
  const hydrate = await holdScripts(page);
  await page.goto(`${stack.url}/players/Hasty`, { waitUntil: 'commit' });
  await page.getByRole('button', { name: 'Renew stats' }).click();
  await expectCount(page.locator('.game-row'), 3);

  await page.getByRole('search').getByRole('combobox').fill('Dra');
  await hydrate();
  await expectText(page.getByRole('listbox').getByRole('option'), 'Drawn');
  await expectSoundPage(page);
});

test('a page that is gone back to does not stay as it was', async () => {
  await site.addStored('Leaver', { games: 1, rp: 3000 });
  const page = await site.visit('/players/Leaver', { expectedErrors: /status of 4/ });
  await page.goto(`${stack.url}/about`);
  await stack.restat(['erase', 'Leaver']);
  await page.goBack();
  await eventually(() => page.locator('main').textContent()).toContain('was erased');
});
