import { periodStarts } from '@restat/groups';
import { HOUR_MS } from '@restat/stats';
import { startDiscord } from '@restat/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { sharedStack } from './test-stack.ts';
import { until } from './until.ts';
import { watchGroup } from './watch.ts';

const discord = await startDiscord();
afterAll(() => discord.stop());
const stack = sharedStack({ env: { DISCORD_URL: discord.url, GROUP_RENEW_SECONDS: '0.2' } });

/** Adds the players to the game, makes a group of them with a webhook, and waits for its page. */
async function groupOf(nicknames, body = {}) {
  const players = nicknames.map((nickname) =>
    stack.sim.addPlayer(nickname, { games: 12, rp: 4000 }),
  );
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
    const watch = await watchGroup(stack.url, slug);
    const before = await page();
    const [ann, bob] = players;
    const [gameId] = bob.play(1, { mode: 'ranked', placement: 1, against: [ann] });
    await until('both have it', async () => (await page()).games[0].players.length === 2);
    await until('the page is told', () => watch.updates.length > 1);

    const { members, games, name } = await page();
    expect([slug, name, games[0].gameId]).toEqual(['night-owls', 'Night Owls!', gameId]);
    const pace = async () => (await stack.site.admin.get('/api/admin/groups')).body.pace;
    await expect
      .poll(pace, { timeout: 20_000 })
      .toMatchObject({ playing: 2, idle: 0, playingSeconds: 0.2 });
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

    await stack.site.admin.call('DELETE', `/api/admin/groups/${slug}`);
    await until('the page is told', () => watch.refusals.includes('group_not_found'));
    expect((await page()).code).toBe('group_not_found');
  });

  it('takes a pasted list of 200 long names, and refuses what it cannot take', async () => {
    const post = (body) => stack.site.admin.post('/api/admin/groups', { name: '부엉이', ...body });
    const long = Array.from({ length: 201 }, (_, index) => String(index).padEnd(32, '가'));
    expect((await post({ nicknames: long })).body.detail).toMatch(/201 nicknames/);
    const elsewhere = await post({
      nicknames: [],
      discordWebhook: `${stack.sim.url}/api/webhooks/1/secret`,
    });
    expect(elsewhere.status).toBe(400);
    expect(elsewhere.body.detail).not.toContain('secret');
    expect((await stack.site.post('/api/admin/groups', {})).status).toBe(401);
    expect((await post({ nicknames: '' })).body.slug).toBe('부엉이');
    expect((await post({ nicknames: long.slice(1).join('\r\n') })).body.slug).toBe('부엉이-2');
    const path = '/api/admin/groups/부엉이-2';
    const more = await stack.site.admin.call('PATCH', path, { addNicknames: ['More'] });
    expect([more.status, more.body.detail]).toEqual([400, expect.stringMatching(/201 members/)]);
    await stack.site.admin.call('DELETE', path);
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
      await stack.site.admin.call('DELETE', `/api/admin/players/${name}`);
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
  stack.sim.behaviour.tokenSurvivesRename = true;
  const group = await groupOf(['Lee']);
  group.players[0].rename('Leo');
  group.players[0].play();
  await group.posted(1);
  stack.sim.behaviour.tokenSurvivesRename = false;
  expect(group.text(0)).toContain('Leo');
  expect(await group.names()).toEqual(['Leo']);
});

describe.concurrent('Discord', () => {
  it('gets one post for a game, with every member in it, and no import or old game', async () => {
    const group = await groupOf(['Fay', 'Gus', 'Hal']);
    const [fay, gus, hal] = group.players;
    fay.play(1, { startedAt: new Date(Date.now() - 2 * HOUR_MS) });
    const [gameId] = fay.play(1, {
      mode: 'ranked',
      placement: 8,
      with: [gus],
      against: [hal],
      inProgress: true,
    });
    await group.posted(1);
    expect(group.text(0)).toMatch(/Fay.*\n.*Gus|Gus.*\n.*Fay/);
    expect(group.text(0)).not.toContain('Hal');
    stack.sim.finishGame(gameId);
    await until('the last is edited in', () => group.text(0).includes('Hal'));
    gus.play(1, { mode: 'cobalt' });
    await group.posted(2);
    expect(group.titles()).toEqual(['Ranked game', 'Cobalt game']);
  });

  it('gets a test post, and is given up once its webhook is deleted', async () => {
    const group = await groupOf(['Jan']);
    const {
      webhook,
      players: [jan],
    } = group;
    expect((await group.test()).status).toBe(204);
    expect(group.titles()).toEqual(['Test post']);

    webhook.deleted = true;
    jan.play(2);
    await until('it is off', async () => !(await group.console()).discord.on);
    expect((await group.console()).discord.fault).toMatch(/404: Unknown Webhook/);
    expect((await group.test()).status).toBe(400);
    await until('it is an alarm', async () => {
      const { alarms } = (await stack.site.admin.get('/api/admin/status')).body;
      return alarms.some((alarm) => alarm.includes('webhook of Jan'));
    });
    expect(webhook.requests.filter(({ status }) => status === 404)).toHaveLength(1);
    const shown = [
      await group.console(),
      await group.page(),
      stack.processes.map((one) => one.output()),
    ];
    expect(JSON.stringify(shown)).not.toContain(webhook.token);
  });
});
