import { DAY_MS } from '@restat/stats';
import { startDiscord } from '@restat/testing';
import { afterAll, expect, it } from 'vitest';
import { ADMIN_TOKEN } from '../site-client.ts';
import { sharedSite } from './site.ts';
import { expectCount, expectSoundPage, expectText } from './visitor.ts';

const discord = await startDiscord();
afterAll(() => discord.stop());
const { stack, visit } = sharedSite({
  env: { DISCORD_URL: discord.url, GROUP_RENEW_SECONDS: '0.2' },
});

it('makes a group in the console, whose page then follows its games', async () => {
  const [ann, bob] = ['Ann', '달빛'].map((name, index) =>
    stack.sim.addPlayer(name, { games: 3, rp: 3000 + 2000 * index }),
  );
  const webhook = discord.addWebhook();
  const page = await visit('/admin', { width: 390, expectedErrors: /status of (400|502)/ });
  await page.getByLabel('Admin token').fill(ADMIN_TOKEN);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'New group' }).click();
  await page.getByLabel('Name', { exact: true }).fill('<Owls>');
  const list = page.getByRole('textbox', { name: 'Nicknames' });
  const read = page.getByRole('dialog').getByRole('status');
  const save = page.getByRole('button', { name: 'Save' });
  await list.fill('Ann (captain)\n달빛');
  await page.getByLabel('Discord webhook URL').fill(webhook.url);
  await expectText(read, /Line 1 has a space/);
  await save.click();
  await list.fill('Name\tMain\nKim\tPlayer\nLee\tAnn\nJo\t달빛');
  for (let press = 0; press < 3; press++) await page.keyboard.press('Escape');
  await save.click();
  await page.getByRole('radio', { name: 'Column “Main”' }).check();
  await expectText(read, '3 nicknames: Player, Ann, 달빛');
  await expectSoundPage(page);
  await save.click();

  const entry = page.getByRole('group', { name: '<Owls>' });
  await expectText(entry, /2 members.*no player named Player/);
  await entry.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Promotions').uncheck();
  const meanwhile = { addNicknames: ['Other'], timeZone: 'Asia/Seoul' };
  await stack.site.admin.call('PATCH', '/api/admin/groups/owls', meanwhile);
  await save.click();
  await expectText(entry, /posts games, weekly to Discord.*named Other, Player/);
  expect((await stack.site.get('/api/groups/owls')).body.timeZone).toBe('Asia/Seoul');

  stack.sim.fail({ kind: 'games', nickname: 'Ann', fault: 'http500', times: Infinity });
  await expectText(entry, /Ann: Their renewal is failing/);
  stack.sim.clearFaults();
  await entry.getByRole('button', { name: 'Send a test post' }).click();
  await expectText(entry, /Posted\./);
  expect(webhook.messages).toHaveLength(1);
  webhook.deleted = true;
  await entry.getByRole('button', { name: 'Send a test post' }).click();
  await expectText(entry, /The webhook was turned off/);

  await page.goto(stack.url);
  await page.getByRole('link', { name: '<Owls>' }).click();
  await expectText(page.getByRole('region', { name: 'Ladder' }), /달빛.*5,000.*Ann.*3,000/);
  ann.play(1, { mode: 'ranked', with: [bob] });
  await expectCount(page.getByRole('group', { name: 'Just played' }).getByRole('link'), 2);
  await expectCount(page.locator('.group-game').first().locator('.group-player'), 2);
  await expectSoundPage(page);
});

it('counts a game across midnight for the same day everywhere, and absurd rows for none', async () => {
  const midnight = new Date().setUTCHours(0, 0, 0, 0);
  const player = stack.sim.addPlayer('Late');
  player.play(1, { startedAt: new Date(midnight - 5 * DAY_MS), row: { duration: 2_000_000_000 } });
  player.play(1, { startedAt: new Date(midnight - 300_000) });
  player.play(1, { row: { startDtm: '2999-01-01T00:00:00.000+0900' } });
  await stack.site.renew('Late');
  await stack.site.admin.post('/api/admin/groups', { name: 'Late', nicknames: ['Late'] });

  const [member] = (await stack.site.get('/api/groups/late')).body.members;
  expect(member.today.games).toBe(1);
  expect(Date.parse(member.lastGameAt)).toBe(midnight + 600_000);
  expect((await stack.site.get('/api/players/Late/line')).body).toContain('(UTC): 1 game,');
  const page = await visit('/players/Late');
  const day = new Date(midnight).toLocaleDateString('en-US', {
    dateStyle: 'medium',
    timeZone: 'UTC',
  });
  await expectText(page.locator('.game-day').first(), day);
});
