import { readDocument } from '@restat/db';
import { recordedOwnerId } from '@restat/players';
import { jobId, renewalId } from '@restat/work';
import { beforeAll, expect, it } from 'vitest';
import { playerPath } from './site-client.ts';
import { ownStack, sharedStack } from './test-stack.ts';
import { until } from './until.ts';

const stack = sharedStack();
const get = async (nickname, rest) => (await stack.site.get(playerPath(nickname, rest))).body;
const statsCalls = (name) =>
  stack.sim.calls.filter(({ kind, nickname }) => kind === 'stats' && nickname === name);
let current;

async function renew(nickname) {
  await stack.site.renew(nickname);
  await stack.idle();
}

beforeAll(async () => {
  stack.sim.setText('Korean', 'Character/Name/7', '현우');
  await stack.services.queue.push('catalog', { lane: 'click' });
  await stack.idle();
  const catalog = async () => (await stack.site.get('/api/catalog?language=ko')).body;
  await until('the names are there', async () => (await catalog()).characters[7] === '현우');
  const now = new Date().toISOString();
  current = (await catalog()).seasons
    .filter(({ startsAt }) => startsAt <= now)
    .reduce((a, b) => (a.id > b.id ? a : b));
});

const justNow = () => ({ startedAt: new Date(Date.now() - 1000) });

it("opens on the current season's ranked games, or on everything for a player who has none", async () => {
  const player = stack.sim.addPlayer('Opener');
  player.play(1, { mode: 'ranked', row: { seasonId: current.id - 2 } });
  player.play(2, { mode: 'normal', row: { characterNum: 3 } });
  await renew('Opener');
  expect(await get('Opener')).toMatchObject({
    opening: { season: null, mode: null, newerGames: 0, main: { characterCode: 3 } },
    standing: { seasonId: current.id - 2, seasonOver: true, nextDivision: null },
  });
  expect((await get('Opener', '/summary?scope=opening')).totals.games).toBe(3);

  const row = { characterNum: 7, traitFirstCore: 7000201, tacticalSkillGroup: 30 };
  player.play(1, { mode: 'ranked', row, ...justNow() });
  player.play(1, { mode: 'cobalt', ...justNow() });
  await renew('Opener');
  expect((await get('Opener')).opening).toEqual({
    season: current.id,
    mode: 'ranked',
    newerGames: 1,
    main: { characterCode: 7, games: 1 },
  });
  expect((await get('Opener', '/games')).games).toHaveLength(5);
  await stack.flushed();
  await stack.restat(['cache', 'clear']);
  expect((await get('Opener', '/games?scope=opening')).games).toMatchObject([
    { coreTrait: 7000201, tacticalSkill: 30 },
  ]);
});

it("exports each game with the season that the page counts it in, after 0.1.0's columns", async () => {
  const player = stack.sim.addPlayer('Exporter');
  player.play(1, { mode: 'ranked', ...justNow() });
  player.play(2, { mode: 'normal', row: { characterNum: 7 }, ...justNow() });
  await renew('Exporter');
  const csv = await get('Exporter', '/export?language=ko');
  const [header, ...lines] = csv.trim().split('\n');
  expect(header).toMatch(
    /^nickname,gameId,startedAt,durationSeconds,mode,seasonId,.*,legItem,playedInSeasonId,season/,
  );
  const column = (name) => lines.map((line) => line.split(',')[header.split(',').indexOf(name)]);
  expect(column('seasonId')).toEqual(['0', '0', String(current.id)]);
  expect(column('season')).toEqual(Array(3).fill(String(current.number)));
  expect(column('playedInSeasonId')).toEqual(Array(3).fill(String(current.id)));
  expect((await get('Exporter', `/summary?season=${current.id}`)).totals.games).toBe(3);
  expect(column('character')[0]).toBe('현우');
});

it('gives the server, the top share and the RP to the next division', async () => {
  for (const rp of [9000, 8000, 7000]) stack.sim.addPlayer(`Above${rp}`, { games: 1, rp });
  stack.sim.addPlayer('Climber', { games: 1, rp: 6300, server: 13 });
  await renew('Climber');
  const { standing } = await get('Climber');
  expect(standing).toMatchObject({
    seasonOver: false,
    serverCode: 13,
    ladderRank: 4,
    nextDivision: { tier: { name: 'meteorite', division: 4 }, rpNeeded: 100 },
  });
  // The three above, this player, and the two of the tests before.
  expect(standing.topShare).toBe(4 / 6);
});

it("fetches each finished season once, and reads it by that season's lines", async () => {
  for (let count = 0; count < 301; count++)
    stack.sim.addPlayer(`Asian${count}`, { server: 10, pastSeasons: { 39: 9000 } });
  stack.sim.addPlayer('Veteran', { games: 1, server: 12, pastSeasons: { 35: 7250, 39: 8000 } });
  const gate = stack.sim.hold({ kind: 'stats' });
  expect((await stack.site.renew('Veteran')).body.status).toBe('renewed');
  await gate.arrived;
  gate.release();
  await stack.flushed();
  await stack.restat(['cache', 'clear']);
  expect((await get('Veteran')).pastSeasons).toMatchObject([
    { seasonId: 39, rp: 8000, ladderRank: 302, tier: { name: 'immortal' } },
    { seasonId: 35, rp: 7250, tier: { name: 'mythril' } },
  ]);

  const finished = (await readDocument(stack.store.db, 'seasons')).filter(
    ({ id, preseason }) => id >= 19 && id < current.id && !preseason,
  );
  expect(statsCalls('Veteran')).toHaveLength(finished.length);
  await stack.services.queue.push(`seasons:${await recordedOwnerId(stack.store.db, 'Veteran')}`, {
    lane: 'background',
  });
  await renew('Veteran');
  expect(statsCalls('Veteran')).toHaveLength(finished.length);
});

it('fetches past seasons with an import that nobody clicked, but not with each periodic renewal', async () => {
  const player = stack.sim.addPlayer('Member', { pastSeasons: { 35: 7250 } });
  player.play(1, { mode: 'normal' });
  await stack.services.queue.push(jobId('lookup', 'Member'), { lane: 'live' });
  await stack.flushed();
  expect((await get('Member')).pastSeasons).toMatchObject([{ seasonId: 35, rp: 7250 }]);

  // A first ranked game makes the season's figures due.
  const calls = statsCalls('Member').length;
  player.play(1, { mode: 'ranked' });
  const id = renewalId(await recordedOwnerId(stack.store.db, 'Member'));
  await stack.services.queue.push(id, { lane: 'background' });
  await stack.idle();
  expect(statsCalls('Member')).toHaveLength(calls);
});

it('says that the game no longer knows the name of a stored player', async () => {
  const player = stack.sim.addPlayer('Before', { games: 1 });
  await renew('Before');
  expect((await get('Before')).nicknameUnknown).toBe(false);
  player.rename('After');
  await renew('Before');
  expect((await get('Before')).nicknameUnknown).toBe(true);
});

it('compares the selected games with their tier, and keeps no reply that waits for a flush', async () => {
  const own = await ownStack({ roles: ['api', 'worker'] });
  const differences = async (query = '') =>
    (await own.site.get(playerPath('Varied', `/insights${query}`))).body.differences;
  const player = own.sim.addPlayer('Varied');
  player.play(10, { mode: 'ranked', row: { characterNum: 9, bestWeapon: 15 } });
  player.play(2, { mode: 'ranked', row: { characterNum: 4, bestWeapon: 15 } });
  player.play(1, { mode: 'cobalt' });
  await own.site.renew('Varied');
  await own.idle();
  expect(await differences()).toMatchObject({ main: { characterCode: 9 }, pending: true });
  expect(await differences('?mode=cobalt')).toBeNull();
  expect(await differences('?character=4')).toMatchObject({
    main: { characterCode: 4 },
    games: 2,
    measures: null,
    pending: false,
  });

  await own.start('scheduler');
  await own.flushed();
  expect(await differences()).toMatchObject({ games: 10, pending: false });
});

it('fetches the other languages when one fails, and fills in what they lack from English', async () => {
  const catalog = async () => (await stack.site.get('/api/catalog?language=zh')).body;
  stack.sim.setText('English', 'Item/Name/999', 'Brand New');
  stack.sim.fail({ kind: 'l10nFile', language: 'Korean', fault: 'http500', times: Infinity });
  await stack.services.queue.push('catalog', { lane: 'click' });
  await until('Chinese has it', async () => (await catalog()).items[999] === 'Brand New');
  stack.sim.clearFaults();
  // 93 is only in the table, and the file also names 0, 9998 and 9999.
  const codes = Array.from({ length: 93 }, (_, index) => String(index + 1));
  expect(Object.keys((await catalog()).characters)).toEqual(codes);
});
