import { characterSchema, charactersSchema } from '@restat/contracts';
import { erase, finishScrubbing } from '@restat/erasure';
import { storeLobbies, trueGames, trueTier } from '@restat/figures/fixture';
import { DAY_MS, groupBy, HOUR_MS, sumOf } from '@restat/stats';
import { eventually } from '@restat/work/fixture';
import { beforeAll, expect, it } from 'vitest';
import { sharedApi } from '../api.fixture.ts';

const site = sharedApi({ simulator: { crowd: { rankedShare: 0.9 } } });
const get = (path) => site.get(`/api/characters${path}`);
const pickOf = ({ characterCode, weapon }) => `${characterCode}/${weapon}`;

/** `old` are of an earlier patch. */
let recent, old, ranked, favourite;

beforeAll(async () => {
  [recent, old] = [trueGames(site.sim, 2 * HOUR_MS, 60), trueGames(site.sim, 25 * DAY_MS, 10)];
  await storeLobbies(site, [...recent, ...old]);
  await site.run('catalog');
  ranked = [...recent, ...old].filter(({ mode }) => mode === 'ranked');
  const picks = groupBy(peopleIn(recent), pickOf);
  [favourite] = [...picks.values()].sort((a, b) => b.length - a.length);
});

function peopleIn(games) {
  return games
    .filter(({ mode }) => mode === 'ranked')
    .flatMap(({ participants }) => participants.filter(({ bot }) => !bot));
}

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

it('lists a stored player who is good on a character, until they are erased', async () => {
  const [{ characterCode, weapon }] = favourite;
  const row = { characterNum: characterCode, bestWeapon: weapon, mmrGainInGame: 150 };
  const ace = site.sim.addPlayer('Ace', { rp: 4000, games: 1 });
  ace.play(12, { mode: 'ranked', placement: 1, row });
  await site.renew(ace);
  const best = async () => (await get(`/${pickOf(favourite[0])}`)).players;
  await eventually(best).toMatchObject([{ nickname: 'Ace', winRate: 1 }]);
  await erase(site, 'Ace');
  expect(await best()).toEqual([]);
  await finishScrubbing(site);
  expect(await site.store.db.selectFrom('player_picks').selectAll().execute()).toEqual([]);
});

it('counts characters by tier, without bots', async () => {
  const row = { characterNum: 901, bestWeapon: 3 };
  const [high, low] = [
    site.sim.addPlayer('High', { rp: 7000 }),
    site.sim.addPlayer('Low', { rp: 700 }),
  ];
  high.play(1, { mode: 'ranked', placement: 1, row });
  low.play(1, { mode: 'ranked', placement: 6, row });
  low.play(1, { mode: 'ranked', row: { ...row, mlbot: true } });
  await site.renew(high, low);
  const figures = async (query) =>
    (await get(`?${query}`)).characters.find(({ characterCode }) => characterCode === 901);
  await eventually(() => figures('days=7')).toMatchObject({
    games: 2,
    winRate: 0.5,
    top3Rate: 0.5,
    averagePlacement: 3.5,
  });
  expect(await figures('tier=diamond')).toMatchObject({ games: 1, winRate: 1 });
});
