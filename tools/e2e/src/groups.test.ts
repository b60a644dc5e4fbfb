import { Pacer, periodStarts, Poster } from '@restat/groups';
import { createLog } from '@restat/runtime';
import { DAY_MS, HOUR_MS, linesOf } from '@restat/stats';
import { startDiscord } from '@restat/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { ownStack, sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchGroup } from './watch.ts';

const discord = await startDiscord();
afterAll(() => discord.stop());
const env = { DISCORD_URL: discord.url, GROUP_RENEW_SECONDS: '0.2' };
const shared = sharedStack({ env });

/** Adds the players to the game, makes a group of them with a webhook, and waits for its page. */
async function groupOf(nicknames, settings = {}, stack = shared) {
  const { rp = 4000, ...body } = settings;
  const players = nicknames.map((nickname) => stack.sim.addPlayer(nickname, { games: 12, rp }));
  const webhook = discord.addWebhook();
  const made = await stack.site.admin.post('/api/admin/groups', {
    name: nicknames[0],
    nicknames,
    discordWebhook: webhook.url,
    posts: ['games'],
    ...body,
  });
  expect(made.status).toBe(201);
  const { slug } = made.body;
  const group = {
    slug,
    players,
    webhook,
    page: async () => (await stack.site.get(`/api/groups/${slug}`)).body,
    names: async () => (await group.page()).members.map(({ nickname }) => nickname).sort(),
    change: (json) => stack.site.admin.call('PATCH', `/api/admin/groups/${slug}`, json),
    test: () => stack.site.admin.post(`/api/admin/groups/${slug}/test-post`),
    console: async () =>
      (await stack.site.admin.get('/api/admin/groups')).body.groups.find(
        (one) => one.slug === slug,
      ),
    titles: () => webhook.messages.map(({ embeds }) => embeds[0].title),
    text: (index) => webhook.messages.at(index)?.embeds[0].description ?? '',
    posted: (count) => until(`${count} posts`, () => webhook.messages.length >= count),
  };
  await until('all are found', async () => (await group.page()).awaited === 0);
  return group;
}

describe('a group', () => {
  it('ranks its members, and tells its page of a game that nobody clicked for', async () => {
    const { players, slug, page } = await groupOf(['Ann', 'Bob'], { name: ' Night  Owls! ' });
    const watch = await watchGroup(shared.url, slug);
    const before = await page();
    const [ann, bob] = players;
    const [gameId] = bob.play(1, { mode: 'ranked', placement: 1, against: [ann] });
    await until('both have it', async () => (await page()).games[0].players.length === 2);
    await until('the page is told', () => watch.updates.length > 1);

    const { members, games, name } = await page();
    expect([slug, name, games[0].gameId]).toEqual(['night-owls', 'Night Owls!', gameId]);
    expect(before.members.map(({ playing }) => playing)).toEqual([false, false]);
    const starts = periodStarts('UTC', Date.now());
    const gain = (player, from) =>
      player
        .history()
        .filter(({ startedAt }) => Date.parse(startedAt) + 900_000 >= from)
        .reduce((sum, { rpChange }) => sum + rpChange, 0);
    expect(members).toMatchObject(
      [bob, ann].map((player) => ({
        nickname: player.nickname,
        standing: { rp: player.rp },
        today: { rpChange: gain(player, starts.today) },
        playing: true,
      })),
    );
    await until('the imports are in', async () => !(await page()).members[0].week.partial);
    expect((await page()).members[0].week.rpChange).toBe(gain(bob, starts.week));

    await shared.site.admin.call('DELETE', `/api/admin/groups/${slug}`);
    await until('the page is told', () => watch.refusals.includes('group_not_found'));
    expect((await page()).code).toBe('group_not_found');
  });

  it('takes a pasted list of 200 long names, and refuses what it cannot take', async () => {
    const post = (body) => shared.site.admin.post('/api/admin/groups', { name: '부엉이', ...body });
    const long = Array.from({ length: 201 }, (_, index) => String(index).padEnd(32, '가'));
    expect((await post({ nicknames: long })).body.detail).toMatch(/201 nicknames/);
    const elsewhere = await post({
      nicknames: [],
      discordWebhook: `${shared.sim.url}/api/webhooks/1/secret`,
    });
    expect(elsewhere.status).toBe(400);
    expect(elsewhere.body.detail).not.toContain('secret');
    expect((await shared.site.post('/api/admin/groups', {})).status).toBe(401);
    expect((await post({ nicknames: '' })).body.slug).toBe('부엉이');
    expect((await post({ nicknames: long.slice(1).join('\r\n') })).body.slug).toBe('부엉이-2');
    await shared.site.admin.call('DELETE', '/api/admin/groups/부엉이-2');
  });

  it('follows a rename that a lobby shows, and loses whoever is erased', async () => {
    const group = await groupOf(['Cat', 'Dan', 'Eve']);
    const [cat, dan] = group.players;
    dan.rename('Daniel');
    await until(
      'it is noticed',
      async () => (await group.console()).members[1].status === 'renamed',
    );
    cat.play(1, { with: [dan] });
    await until('it is followed', async () => (await group.names()).includes('Daniel'));

    // A list from before the rename.
    await group.change({ nicknames: 'Cat, Dan, Eve, Nobody, Ghost' });
    await until('lookups end', async () => (await group.page()).awaited === 0);
    for (const name of ['Eve', 'Ghost'])
      await shared.site.admin.call('DELETE', `/api/admin/players/${name}`);
    expect((await group.console()).members).toMatchObject([
      { nickname: 'Cat' },
      { nickname: 'Daniel' },
      { nickname: 'Nobody', status: 'not_found' },
    ]);
    expect(JSON.stringify(await group.page())).not.toContain('Eve');
    expect((await group.change({ nicknames: ['Cat', 'Eve'] })).body.erased).toEqual(['Eve']);
    expect(await group.names()).toEqual(['Cat']);
  });
});

it('follows a rename by itself, if the game goes on listing the games', async () => {
  shared.sim.behaviour.tokenSurvivesRename = true;
  const group = await groupOf(['Lee']);
  group.players[0].rename('Leo');
  group.players[0].play();
  await group.posted(1);
  shared.sim.behaviour.tokenSurvivesRename = false;
  expect(group.text(0)).toContain('Leo');
  expect(await group.names()).toEqual(['Leo']);
});

describe.concurrent('Discord', () => {
  it('gets one post for a game, with every member in it, and no import or old game', async () => {
    const group = await groupOf(['Fay', 'Gus', 'Hal']);
    const [fay, gus, hal] = group.players;
    fay.play(1, { startedAt: new Date(Date.now() - 2 * HOUR_MS) });
    const [gameId] = fay.play(1, { mode: 'ranked', with: [gus], against: [hal], inProgress: true });
    await group.posted(1);
    expect(group.text(0)).toMatch(/Fay.*\n.*Gus|Gus.*\n.*Fay/);
    expect(group.text(0)).not.toContain('Hal');
    shared.sim.finishGame(gameId);
    await until('the last is edited in', () => group.text(0).includes('Hal'));
    gus.play(1, { mode: 'cobalt' });
    await group.posted(2);
    expect(group.titles()).toEqual(['Ranked game', 'Cobalt game']);
  });

  // Alone, as its leaders from the future would find the other groups' games late.
  it.sequential('gets the kinds that were chosen, in the language that was', async () => {
    const [gold] = linesOf(shared.services.config.TIER_LINES, Infinity).gold;
    const settings = { rp: gold - 1, posts: ['promotions', 'weekly'], language: 'ko' };
    const group = await groupOf(['Ivy'], settings);
    group.players[0].play(1, { mode: 'ranked', placement: 1 });
    await group.posted(1);
    expect(group.text(0)).toBe('**Ivy** 님 골드 4 달성');

    // Two leaders at once, on next Monday morning.
    const monday = periodStarts('UTC', Date.now()).week + 7 * DAY_MS + 10 * HOUR_MS;
    const log = createLog('test', { LOG_LEVEL: 'error' });
    const posters = [1, 2].map(() => new Poster(shared.services, new Pacer(shared.services), log));
    const step = () =>
      Promise.all(posters.map((poster) => poster.step(monday).then(() => poster.sent())));
    await until('the summary', async () => (await step()) && group.webhook.messages.length > 1);
    await step();
    expect(group.titles()).toEqual(['승급', expect.stringMatching(/^주간 요약/)]);
    const { week } = (await group.page()).members[0];
    expect(group.text(1)).toContain(`**Ivy** · ${week.games}게임 · ${week.wins}승`);
  });

  it('is waited for after a 429, and given up once its webhook is deleted', async () => {
    const group = await groupOf(['Jan']);
    const {
      webhook,
      players: [jan],
    } = group;
    webhook.script.push({ status: 429, headers: { 'retry-after': '1' } });
    jan.play();
    await group.posted(1);
    const [refused, taken] = webhook.requests;
    expect(taken.at - refused.at).toBeGreaterThanOrEqual(1000);
    expect((await group.test()).status).toBe(204);
    expect(group.titles()).toEqual(['Normal game', 'Test post']);

    webhook.deleted = true;
    jan.play(2);
    await until('it is off', async () => !(await group.console()).discord.on);
    expect((await group.console()).discord.fault).toMatch(/404: Unknown Webhook/);
    expect((await group.test()).status).toBe(400);
    expect((await shared.site.admin.get('/api/admin/status')).body.alarms).toContainEqual(
      expect.stringContaining('webhook of Jan'),
    );
    expect(webhook.requests.filter(({ status }) => status === 404)).toHaveLength(1);
    const shown = [
      await group.console(),
      await group.page(),
      shared.processes.map((one) => one.output()),
    ];
    expect(JSON.stringify(shown)).not.toContain(webhook.token);
  });

  it('loses no post to a crash and a wipe, and gets no flood after them', async (test) => {
    const stack = await ownStack({ env }, test);
    const group = await groupOf(['Kim'], {}, stack);
    const [kim] = group.players;
    kim.play();
    await group.posted(1);
    await until('it is recorded', () =>
      stack.running('scheduler')[0].output().includes('"posted"'),
    );
    await stack.running('scheduler')[0].kill();
    kim.play(30);
    await stack.site.renew('Kim');
    await stack.idle();
    await stack.store.redis.flushall();
    await stack.start('scheduler');
    await group.posted(2);
    await until('all are stored', async () => (await stack.site.games('Kim')).length === 43);
    await stack.flushed();
    // Five minutes on, the posts that were held back are due.
    const poster = new Poster(
      stack.services,
      new Pacer(stack.services),
      createLog('test', { LOG_LEVEL: 'error' }),
    );
    const told = () =>
      group.titles().reduce((sum, title) => sum + Number(/(\d+) games/.exec(title)?.[1] ?? 1), 0);
    await until(
      'all are told',
      async () => (await poster.step(Date.now() + 301_000), await poster.sent(), told() >= 31),
    );
    expect(told()).toBe(31);
    expect(group.webhook.messages.length).toBeLessThanOrEqual(14);
  });

  it('is no reason to pass the share of the budget', async (test) => {
    const stack = await ownStack({ env: { ...env, ER_API_RPS: '50' } }, test);
    const names = Array.from({ length: 30 }, (_, index) => `Member${index}`);
    for (const name of names) stack.sim.addPlayer(name).play();
    const startedAt = Date.now();
    await stack.site.admin.post('/api/admin/groups', { name: 'Many', nicknames: names });
    const spent = async () =>
      (await stack.site.admin.get('/api/admin/status')).body.redis.budget.spent.live;
    const calls = await until('a round is done', async () => ((await spent()) >= 40 ? spent() : 0));
    expect(calls).toBeLessThanOrEqual(10 * ((Date.now() - startedAt) / 1000 + 2) + 1);
    const pace = async () => (await stack.site.admin.get('/api/admin/groups')).body.pace;
    await until('all are found', async () => (await pace()).playing === 30);
    expect(await pace()).toMatchObject({ playing: 30, idle: 0, playingSeconds: expect.closeTo(3, 1) });
  });
});
