import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { repositoryPath } from '@restat/testing';
import { beforeAll, expect, test } from 'vitest';
import { sharedSite } from './site.ts';
import { eventually, expectCount, expectSoundPage, expectText, tile } from './visitor.ts';

const FOLDER = repositoryPath('../shared/eternal-return/recorded');
const read = (file) => JSON.parse(readFileSync(`${FOLDER}/${file}`, 'utf8'));
const expected = read('expected.json');
const whole = (number) => number.toLocaleString('en-US');
const signed = (number) => number.toLocaleString('en-US', { signDisplay: 'exceptZero' });

let replay;
const { stack, ...site } = sharedSite({ prepare: (sim) => void (replay = sim.replay(FOLDER)) });

beforeAll(async () => {
  for (const { page } of expected.renewals) {
    replay.release(page);
    await site.renew(expected.nickname);
    await stack.flushed();
  }
});

test.each(Object.entries(expected.totals))(
  "the recorded player's %s totals are shown",
  async (mode, totals) => {
    const page = await site.visit(`/players/${expected.nickname}?mode=${mode}`);
    await expectCount(page.locator('.game-row'), totals.games);
    const figures = (label) => tile(page, label).allTextContents();
    await expectText(tile(page, 'Games').first(), new RegExp(`^${totals.games}$`));
    expect((await figures('Wins'))[0]).toBe(String(totals.wins));
    expect((await figures('Avg. kills'))[1]).toBe(`${totals.kills} total`);
    expect((await figures('Avg. place'))[0]).toBe(
      mode === 'cobalt' ? '–' : (totals.placementSum / totals.games).toFixed(1),
    );
    expect(await page.locator('.game-row [data-column=kda]').allTextContents()).toEqual(
      expected.games
        .filter((game) => game.mode === mode)
        .map(({ kills, deaths, assists }) => `${kills} / ${deaths} / ${assists}`),
    );
  },
);

test.each([53447003, 54674816, 54868905, 57021472])(
  'game %i shows each recorded row',
  async (gameId) => {
    const rows = read(`games/${gameId}.json`).userGames;
    const inHistory = expected.games.some((game) => game.gameId === gameId);
    if (!inHistory) await makeKnown(rows);
    const page = await site.visit(`/games/${gameId}`, { width: 390 });
    await expectCount(page.locator('.participant'), rows.length);
    await expectSoundPage(page);

    const shown = await page.locator('.participant').evaluateAll((participants) =>
      participants.map((one) => ({
        placement: one.closest('.team').querySelector('.placement').textContent,
        nickname: one.querySelector('.participant-name > *').textContent,
        bot: one.querySelector('.badge')?.textContent === 'Bot',
        linked: one.querySelector('a') !== null,
        kda: one.querySelector('.kda b').textContent,
        damage: one.querySelector('.participant-measure b').textContent,
        rp: one.querySelector('.game-rp b')?.textContent,
        items: one.querySelectorAll('.thing[data-grade]').length,
      })),
    );
    const recorded = rows.map((row) => ({
      placement: `#${row.gameRank}`,
      nickname: row.nickname,
      bot: row.mlbot,
      // A stored player whose whole history lacks the game may be a namesake.
      linked: !row.mlbot && (inHistory || row.nickname !== expected.nickname),
      kda: `${row.playerKill} / ${row.playerDeaths} / ${row.playerAssistant}`,
      damage: whole(row.damageToPlayer),
      rp: row.matchingMode === 3 ? signed(row.mmrAfter - row.mmrBefore) : undefined,
      items: Object.keys(row.equipment).length,
    }));
    for (const row of recorded) expect(shown).toContainEqual(row);
    expect(shown.map(({ placement }) => placement)).toEqual(
      recorded.map(({ placement }) => placement).sort(),
    );
  },
);

test('game 54868905 says why it cost 8 RP, and what a recorded item gives', async () => {
  const page = await site.visit('/games/54868905');
  await eventually(() => page.locator('.game-facts li').allTextContents()).toEqual([
    'Patch 9.4',
    'Asia',
    'Lasted 18:14',
    'Lobby average 1,143 RP',
  ]);
  await page.getByRole('button', { name: 'Details of Recorded' }).click();
  expect(await page.locator('.rp-account > div').allTextContents()).toEqual([
    'Earned by placement and kills+12',
    'Entry cost-20',
    '1,857 → 1,849 RP-8',
  ]);
  expect(await page.locator('.knock-downs li > :first-child').allTextContents()).toEqual([
    'Jenny · Pistol',
    'Jenny · Pistol',
    'Rio · Bow',
  ]);

  const { equipment } = read('games/54868905.json').userGames.find(
    ({ nickname }) => nickname === 'Recorded',
  );
  const weapon = JSON.parse(gunzipSync(readFileSync(`${FOLDER}/tables/ItemWeapon.json.gz`))).find(
    ({ code }) => code === equipment[0],
  );
  await page.locator('.participant', { hasText: 'Recorded' }).locator('.thing').first().click();
  await expectText(page.locator(':popover-open'), `Attack Power+${weapon.attackPower}`);

  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Details of 星森山' }).click();
  await expectText(page.locator('.rp-account').first(), 'Reaching a new tier+50');
});

test('a recorded player who was knocked down three times and died twice has two killers', async () => {
  const page = await site.visit('/games/54868905');
  await page.getByRole('button', { name: 'Details of AmberFox93' }).click();
  await eventually(() => page.locator('.deaths li').allTextContents()).toEqual(['Luke', 'Markus']);
  await expectText(page.locator('.knock-downs'), /Luke.*Sissela.*Markus/);
});

test.each(['en', 'ko', 'ja', 'zh'])('the real tables name everything in %s', async (language) => {
  const get = async (path) => (await stack.site.get(`/api/${path}?language=${language}`)).body;
  const [catalog, glossary] = [await get('catalog'), await get('glossary')];
  const codes = Array.from({ length: 91 }, (_, index) => String(index + 1));
  expect(Object.keys(catalog.characters)).toEqual(codes);
  // No language names the skills of 91 yet, and the Japanese file lags by a character.
  const skills = codes.slice(0, 90).flatMap((code) => [...'TQWER'].map((key) => `${code}-${key}`));
  expect(skills.filter((skill) => !glossary.skills[skill])).toEqual([]);
  expect(Object.keys(glossary.itemStats).filter((code) => !catalog.items[code])).toEqual([]);
  const stats = Object.values(glossary.itemStats).flat();
  expect(stats.filter(({ amount, fraction }) => fraction && amount > 1)).toEqual([]);
  const played = await stack.site.games(expected.nickname);
  expect(played.filter((game) => !catalog.tacticalSkills[game.tacticalSkill])).toEqual([]);
  expect(catalog.tacticalSkills[140]).toBe(catalog.tacticalSkills[500220]);
});

/** The site fetches only games that a stored player took part in. */
async function makeKnown(rows) {
  const row = rows.find(({ mlbot }) => !mlbot);
  stack.sim.addPlayer(row.nickname).play(1, { row });
  await site.renew(row.nickname);
  await stack.flushed();
}
