import { characterSchema, charactersSchema } from '@restat/contracts';
import { erase, finishScrubbing } from '@restat/erasure';
import { FEATURES } from '@restat/features';
import {
  freezeRollups,
  loadCharacterSums,
  loadSpreads,
  startRebuild,
  stepRebuild,
} from '@restat/figures';
import { DAY_MS, groupBy, HOUR_MS, lastDays, percentileOf, sumOf } from '@restat/stats';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { beforeAll, expect, it } from 'vitest';
import { flushAndTally, saveLobbies } from './store-lobbies.ts';
import { sharedStack } from './test-stack.ts';
import { TrueSums, trueTier } from './true-sums.ts';

const eraseAndScrub = (services, nickname) =>
  erase(services, nickname).then(() => finishScrubbing(services));

const stack = sharedStack({ roles: ['api', 'worker'], simulator: { crowd: { rankedShare: 0.9 } } });
const get = async (path) => (await stack.site.get(`/api/characters${path}`)).body;
const rowsOf = async (query) => (await query.execute(stack.store.db)).rows;
const pickOf = ({ characterCode, weapon }) => `${characterCode}/${weapon}`;

/** `old` are of an earlier patch. */
let recent, old, ranked, favourite;

beforeAll(async () => {
  const { truth } = stack.sim;
  const gamesFrom = (agoMs, count) => {
    const first = truth.idAt(Date.now() - agoMs);
    return [...truth.games(first, first + count)];
  };
  [recent, old] = [gamesFrom(2 * HOUR_MS, 130), gamesFrom(25 * DAY_MS, 20)];
  await saveLobbies(
    stack,
    [...recent, ...old].map(({ gameId }) => gameId),
  );
  await flushAndTally(stack);
  ranked = [...recent, ...old].filter(({ mode }) => mode === 'ranked');
  const picks = groupBy(peopleIn(recent), pickOf);
  [favourite] = [...picks.values()].sort((a, b) => b.length - a.length);
});

function peopleIn(games) {
  return games
    .filter(({ mode }) => mode === 'ranked')
    .flatMap(({ participants }) => participants.filter(({ bot }) => !bot));
}

/** Every rollup, in a form that does not depend on the order in which rows came. */
function rollups() {
  return Promise.all(
    [
      sql`select *, day::text from character_days where games <> 0`,
      sql`select day::text, mode, patch_major, tier, character_code, weapon_code, key,
          (select jsonb_agg(sums -> place) from jsonb_array_elements(tally.value) as sums) as entry
        from character_tallies, jsonb_each(builds::jsonb || spreads::jsonb) as tally,
          generate_series(0, jsonb_array_length(tally.value -> 0) - 1) as place`,
      sql`select * from player_picks`,
    ].map(async (query) => (await rowsOf(query)).map((row) => JSON.stringify(row)).sort()),
  );
}

async function rebuilt() {
  await startRebuild(stack.store.db);
  while (await stepRebuild(stack.store.db, rollupsOf(FEATURES)));
  return rollups();
}

it("has the sums of a recount of the simulator's world", async () => {
  const recount = new TrueSums();
  for (const game of ranked) recount.add(game);
  const inOrder = (sums) =>
    sums.sort(
      (a, b) => a.characterCode - b.characterCode || a.weaponCode - b.weaponCode || a.tier - b.tier,
    );
  const stored = await loadCharacterSums(stack.store.db, { mode: 'ranked', ...lastDays(30) });
  expect(inOrder(stored)).toEqual(inOrder(recount.all));
});

it('filters by period, patch, one tier, and a tier and above', async () => {
  const { patch } = recent.at(-1);
  const count = (games, keep = () => true) => peopleIn(games).filter(keep).length;
  const all = charactersSchema.parse(await get(''));
  expect(all).toMatchObject({ games: count(ranked), patch: null, change: { to: patch } });
  expect(all.patches).toEqual(
    [...new Set([...old, ...recent].map((game) => game.patch))].reverse(),
  );
  expect(sumOf(all.characters, ({ pickRate }) => pickRate)).toBeCloseTo(1);
  for (const { games, grade, edge, edgeLow, edgeHigh } of all.characters) {
    expect(edgeLow <= edge && edge <= edgeHigh).toBe(true);
    if (games < 100) expect(grade).toBeNull();
  }

  const ofPatch = (name) => count(ranked.filter((game) => game.patch === name));
  expect(await get('?patch=latest')).toMatchObject({ patch, games: ofPatch(patch) });
  expect((await get(`?patch=${old[0].patch}`)).games).toBe(ofPatch(old[0].patch));
  expect(await get('?patch=1.1')).toMatchObject({ games: 0, period: null, characters: [] });
  expect((await get('?patch=ten')).detail).toContain('10.3');
  expect((await get('?days=7')).games).toBe(count(recent));
  expect((await get('?tier=gold')).games).toBe(count(ranked, (one) => trueTier(one.rpBefore) >= 3));
  expect((await get('?onlyTier=gold')).games).toBe(
    count(ranked, (one) => trueTier(one.rpBefore) === 3),
  );
  expect((await get('?mode=normal&tier=gold')).characters[0]).toMatchObject({
    edge: null,
    grade: null,
  });
});

it("counts a character's builds as they were played, and gives final items no edge", async () => {
  const page = characterSchema.parse(await get(`/${pickOf(favourite[0])}?days=7`));
  const stayed = favourite.filter(({ leaver }) => !leaver);
  const expectCounts = (options, isIt) => {
    expect(options.length).toBeGreaterThan(1);
    expect(options.filter(({ recommended }) => recommended)).toHaveLength(1);
    for (const option of options)
      expect(option.games).toBe(stayed.filter((one) => isIt(one, option)).length);
  };
  const { builds } = page;
  expectCounts(builds.traits, (one, { coreTrait, traits }) =>
    [coreTrait, ...traits].every((code) => one.traits.includes(code)),
  );
  expectCounts(builds.tacticalSkills, (one, option) => one.tacticalSkill === option.tacticalSkill);
  expectCounts(builds.firstItems, (one, { items }) => String(one.firstItems) === String(items));
  expectCounts(builds.routes, (one, { routeId }) => one.routeId === routeId);
  const [usualOrder] = [...groupBy(stayed, ({ skillOrder }) => skillOrder)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  expect(builds.skillOrders[0].priority).toBe(usualOrder[0]);
  for (const item of builds.finalItems.flat()) {
    const games = stayed.filter(({ finalItems }) => finalItems.includes(item.code)).length;
    expect(item).toEqual({ code: item.code, games, share: games / stayed.length });
  }
  expect(page.figures.games).toBe(favourite.length);
  for (const parts of [page.tiers, page.trend])
    expect(sumOf(parts, ({ games }) => games)).toBe(favourite.length);
  expect(await get('/999999999999/1')).toMatchObject({ figures: null, weapons: [], trend: [] });
});

it('gives percentiles near the exact ones, and none for a small sample', async () => {
  const [{ characterCode, weapon: weaponCode }] = favourite;
  const key = { mode: 'ranked', characterCode, weaponCode };
  const [all, iron] = await loadSpreads(stack.store.db, [
    { ...key, tier: null },
    { ...key, tier: 'iron' },
  ]);
  const stayed = favourite.filter(({ leaver }) => !leaver);
  const rates = stayed
    .map(({ measures, durationSeconds }) => (60 * measures.damageTaken) / durationSeconds)
    .sort((a, b) => a - b);
  expect(all.damageTaken.games).toBe(rates.length);
  const exact = (rate) => (100 * rates.filter((one) => one < rate).length) / rates.length;
  for (const rate of rates) {
    expect(percentileOf(all.damageTaken, rate)).toBeGreaterThanOrEqual(exact(rate / 1.08));
    expect(percentileOf(all.damageTaken, rate)).toBeLessThanOrEqual(exact(rate * 1.08));
  }
  expect(iron.vision.games).toBe(stayed.filter(({ rpBefore }) => trueTier(rpBefore) === 0).length);
  expect(percentileOf(iron.vision, 1)).toBeNull();
});

it('lists a stored player who is good on a character, until they are erased', async () => {
  const [{ characterCode, weapon }] = favourite;
  const row = { characterNum: characterCode, bestWeapon: weapon, mmrGainInGame: 150 };
  const ace = stack.sim.addPlayer('Ace', { rp: 4000, games: 1 });
  ace.play(12, { mode: 'ranked', placement: 1, row });
  await stack.services.queue.push('catalog', { lane: 'click' });
  await stack.site.renew('Ace');
  await stack.idle();
  await flushAndTally(stack);
  const best = async () => (await get(`/${pickOf(favourite[0])}`)).players;
  await expect.poll(best, { timeout: 10_000 }).toMatchObject([{ nickname: 'Ace', winRate: 1 }]);
  await eraseAndScrub(stack.services, 'Ace');
  expect(await best()).toEqual([]);
  expect(await rowsOf(sql`select from player_picks`)).toEqual([]);
});

it('equals its own rebuild after repeats, lists before lobbies and erasures, tallied or not', async () => {
  const player = stack.sim.addPlayer('Ann', { games: 6, rp: 3000 });
  const own = player.history().map(({ gameId }) => gameId);
  await stack.site.renew('Ann');
  await stack.idle();
  await flushAndTally(stack);
  await saveLobbies(stack, [...own, ...recent.slice(0, 10).map(({ gameId }) => gameId)]);
  await eraseAndScrub(stack.services, favourite[0].nickname);
  await flushAndTally(stack);
  await eraseAndScrub(stack.services, favourite[1].nickname);
  // Their matches now wait to be tallied again.
  await eraseAndScrub(stack.services, recent[0].participants[0].nickname);
  await eraseAndScrub(stack.services, recent[0].participants[1].nickname);
  await flushAndTally(stack);

  const kept = await rollups();
  await sql`truncate character_days, character_tallies, player_picks`.execute(stack.store.db);
  expect(await rebuilt()).toEqual(kept);
});

it('keeps the figures of frozen days when their rows go, come again and are rebuilt', async () => {
  const kept = await rollups();
  await freezeRollups(stack.store.db, new Date(Date.now() - 20 * DAY_MS));
  await freezeRollups(stack.store.db, new Date(0));
  const gone = old.map(({ gameId }) => gameId);
  for (const table of ['matches', 'participants'])
    await rowsOf(sql`delete from ${sql.table(table)} where game_id = any(${gone}::bigint[])`);
  await saveLobbies(stack, gone.slice(0, 5));
  await flushAndTally(stack);
  expect(await rebuilt()).toEqual(kept);
});
