import { flushBatch, saveLobby } from '@restat/renewals';
import { DAY_MS, HOUR_MS, linesOf, MINUTE_MS } from '@restat/stats';
import { createDatabase, startDiscord, startRedis } from '@restat/testing';
import { afterAll, describe, expect, it } from 'vitest';
import { Discord } from '../discord/discord.ts';
import { readWebhook } from '../discord/webhook.ts';
import { addGroup, claim, renew, rowOf, useStores } from '../groups.fixture.ts';
import { Pacer } from '../members/pacer.ts';
import { periodStarts } from '../group/periods.ts';
import { changeGroup } from '../save-group.ts';
import { findGroup } from '../group/stored-groups.ts';
import { Poster } from './poster.ts';

const discord = await startDiscord();
afterAll(() => discord.stop());
const services = await useStores(await startRedis(), await createDatabase(), {
  PUBLIC_URL: 'http://restat:3000',
});
const { store, config, log } = services;

function newPoster(timeoutMs = undefined) {
  const poster = new Poster(
    services,
    new Pacer(services),
    log,
    new Discord(discord.url, timeoutMs),
  );
  /** Takes a step and waits for Discord. Resolves to the trouble that the step reported, if any. */
  const post = (now = undefined) =>
    poster
      .step(now)
      .then(() => null, String)
      .finally(() => poster.sent());
  return Object.assign(poster, { post });
}

async function groupOf(nicknames, settings = {}) {
  const webhook = discord.addWebhook({ limit: 100, windowMs: 1000 });
  const { slug, ids } = await addGroup(store, nicknames, {
    webhook: readWebhook(webhook.url, discord.url),
    ...settings,
  });
  const stored = () => findGroup(store.db, slug);
  return {
    ids,
    webhook,
    stored,
    embeds: () => webhook.messages.map(({ embeds }) => embeds[0]),
    /** Ends the group's pause, and resolves to the seconds that were left of it. */
    async skipPause() {
      const { id, quietUntil } = await stored();
      const over = { quiet_until: new Date(0) };
      await store.db.updateTable('groups').set(over).where('id', '=', id).execute();
      return (quietUntil - Date.now()) / 1000;
    },
  };
}

it('posts a game once, without links that Discord would refuse, and no game from before', async () => {
  const { ids, embeds } = await groupOf(['Ann']);
  await renew(services, ids[0], [
    rowOf({ startDtm: new Date(Date.now() - HOUR_MS).toISOString() }),
  ]);
  await renew(services, ids[0], [rowOf()]);
  await newPoster().post();
  await newPoster().post();
  expect(embeds()).toEqual([expect.objectContaining({ author: { name: 'Ann' } })]);
});

it('posts only the kinds that were chosen, in the language that was', async () => {
  const [gold] = linesOf(config.TIER_LINES, 43).gold;
  const { ids, embeds } = await groupOf(['Ivy'], { posts: ['promotions'], language: 'ko' });
  await renew(services, ids[0], [rowOf({ mmrBefore: gold - 1, mmrAfter: gold + 9 })]);
  await newPoster().post();
  await newPoster().post();
  expect(embeds()).toMatchObject([{ title: '승급', description: '**Ivy** 님 골드 4 달성' }]);
});

it('is not held up by a game with an absurd time or id', async () => {
  const { ids, embeds, stored } = await groupOf(['Abe']);
  const ahead = { ...rowOf(), raw: '{}' };
  ahead.game.startedAt = '2999-01-01T00:00:00.000Z';
  await renew(services, ids[0], [ahead]);
  await renew(services, ids[0], [rowOf({ gameId: 9e12, startDtm: '2026-01-01T00:00:00Z' })]);
  for (const nicknames of [[], ['Abe']])
    await changeGroup(store, (await stored()).id, { nicknames });
  await renew(services, ids[0], [rowOf({ matchingMode: 2 })]);
  await newPoster().post();
  await newPoster().post();
  expect(embeds()).toMatchObject([{ title: 'Normal game' }]);
});

it('loses no post to a new leader and a wiped Redis, and sends no flood after them', async () => {
  const { ids, embeds } = await groupOf(['Kim']);
  await renew(services, ids[0], [rowOf()]);
  await newPoster().post();
  await renew(services, ids[0], Array.from({ length: 30 }, () => rowOf()).reverse());
  await store.redis.flushall();
  await newPoster().post();
  await newPoster().post();
  expect(embeds().map(({ title }) => title)).toEqual(['Ranked game', 'Catching up · 30 games']);
});

describe('when Discord', () => {
  it('names a wait, keeps to it', async () => {
    const { ids, webhook, skipPause } = await groupOf(['Jan']);
    webhook.script.push({ status: 429, headers: { 'retry-after': '60' } });
    await renew(services, ids[0], [rowOf()]);
    await newPoster().post();
    await newPoster().post();
    expect(webhook.requests).toHaveLength(1);
    expect(await skipPause()).toBeGreaterThan(50);
    await newPoster().post();
    expect(webhook.messages).toHaveLength(1);
  });

  it('blocks or fails, waits 5 s and twice as long each time, and keeps the webhook', async () => {
    const { ids, webhook, skipPause, stored } = await groupOf(['Bea']);
    const blocked = { status: 403, body: { code: 40_333, message: 'internal network error' } };
    webhook.script.push({ status: 429 }, { status: 429 }, blocked, { status: 502 });
    await renew(services, ids[0], [rowOf()]);
    const poster = newPoster();
    for (const seconds of [5, 10, 20, 40]) {
      await poster.post();
      expect((await stored()).discordFault).toMatch(/^Discord answered/);
      expect(await skipPause()).toSatisfy((left) => left > seconds / 2 && left <= seconds);
    }
    await poster.post();
    expect([webhook.messages.length, (await stored()).discordFault]).toEqual([1, null]);
  });

  it('is slow for one group, sends its post once and goes on with the others', async () => {
    const [slow, quick] = [await groupOf(['Slow']), await groupOf(['Quick'])];
    let reply;
    slow.webhook.script.push(new Promise((resolve) => (reply = resolve)));
    const poster = newPoster();
    await renew(services, slow.ids[0], [rowOf()]);
    await poster.step();
    await expect.poll(() => slow.webhook.messages, { timeout: 20_000 }).toHaveLength(1);
    await renew(services, quick.ids[0], [rowOf()]);
    await poster.step();
    await expect.poll(() => quick.webhook.messages, { timeout: 20_000 }).toHaveLength(1);
    reply();
    await poster.sent();
    await poster.post();
    expect(slow.webhook.requests).toHaveLength(1);
  });

  it('never replies, sends a post twice at most, and says so', async () => {
    const { ids, webhook, skipPause, stored } = await groupOf(['Mute']);
    webhook.script.push(...Array(3).fill(new Promise(() => {})));
    await renew(services, ids[0], [rowOf()]);
    const poster = newPoster(500);
    for (let round = 0; round < 3; round++) await poster.post().then(skipPause);
    await expect.poll(() => webhook.requests).toHaveLength(2);
    expect((await stored()).discordFault).toBe('Discord did not answer in time');
  });
});

it('says which group cannot be posted for, and goes on with the others', async () => {
  const [broken, sound] = [await groupOf(['Odd']), await groupOf(['Even'])];
  await store.db.updateTable('groups').set({ language: '?' }).where('slug', '=', 'odd').execute();
  for (const { ids } of [broken, sound]) await renew(services, ids[0], [rowOf({ mmrGain: 5 })]);
  expect(await newPoster().post()).toMatch(/TypeError/);
  expect((await broken.stored()).discordFault).toMatch(/could not be put together/);
  expect(sound.embeds()).toHaveLength(1);
});

describe('the weekly summary', () => {
  const mondayAt = (hour) => periodStarts('UTC', Date.now()).week + 7 * DAY_MS + hour * HOUR_MS;

  it('is sent once on Monday morning, also by two leaders at once', async () => {
    const { ids, embeds } = await groupOf(['Wes'], { posts: ['weekly'] });
    await renew(services, ids[0], [rowOf({ victory: 1 })]);
    await newPoster().post(mondayAt(8));
    expect(embeds()).toEqual([]);
    await Promise.all([newPoster(), newPoster()].map((poster) => poster.post(mondayAt(9))));
    await newPoster().post(mondayAt(10));
    expect(embeds()).toMatchObject([{ description: '**Wes** · 1 game · 1 win' }]);
    expect(embeds()[0].footer).toBeUndefined();
  });

  it('waits until noon for a member who cannot be renewed, and then names them', async () => {
    const { ids, embeds } = await groupOf(['Fine', 'Stuck'], { posts: ['weekly'] });
    await renew(services, ids[0], [rowOf()]);
    await renew(services, ids[1], [], { renewal: { at: Date.now() - DAY_MS, ids: [] } });
    await newPoster().post(mondayAt(11));
    expect(embeds()).toEqual([]);
    await newPoster().post(mondayAt(12));
    expect(embeds()).toMatchObject([{ footer: { text: 'Some games may be missing for Stuck' } }]);
  });
});

describe("a renamed member's game is posted", () => {
  async function seeInLobby(nickname, userCode) {
    const row = { ...rowOf(), nickname, userCode, cohort: 0 };
    const lobby = { fetchedAt: Date.now(), final: true, people: 1 };
    await saveLobby(store, { gameId: row.game.gameId, rows: [row], unreadable: [], lobby });
    await flushBatch(services);
  }

  it('from a lobby, under their new name, though the game lists it nowhere', async () => {
    const { ids, embeds } = await groupOf(['Dan']);
    await renew(services, ids[0], [], { missedAt: Date.now() + 1000 });
    await seeInLobby('Daniel', 'code of Dan');
    await newPoster().post();
    await newPoster().post(Date.now() + MINUTE_MS);
    expect(embeds()).toMatchObject([{ description: expect.stringContaining('Daniel') }]);
  });

  it('when the operator has put their new name in place of the old', async () => {
    const { ids, embeds, stored } = await groupOf(['Lee']);
    await renew(services, ids[0], [], { missedAt: Date.now() + 1000 });
    const row = rowOf();
    await changeGroup(store, (await stored()).id, { nicknames: ['Leo'] });
    await claim(store, 'Leo', { playerId: ids[0] });
    await renew(services, ids[0], [row]);
    await new Pacer(services).step();
    await newPoster().post();
    expect(embeds()).toMatchObject([{ description: expect.stringContaining('Leo') }]);
  });

  it('when a stranger has taken their old name, and the stranger’s is not', async () => {
    const { ids, embeds } = await groupOf(['Sam']);
    const stranger = await claim(store, 'Sam', { userCode: 'another', ownerId: ids[0] });
    await renew(services, stranger, [rowOf()]);
    await seeInLobby('Samuel', 'code of Sam');
    await newPoster().post();
    await newPoster().post();
    expect(embeds()).toMatchObject([{ description: expect.stringContaining('Samuel') }]);
  });
});
