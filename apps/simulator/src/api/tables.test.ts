import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startWithClient } from '../test-client.ts';

test('one season is current on any date', async () => {
  let now = Date.parse('2027-01-04');
  const { get } = await startWithClient({ now: () => now });
  const current = async () => (await get('/v2/data/Season')).data.filter((row) => row.isCurrent);
  expect(await current()).toEqual([
    {
      seasonID: 43,
      seasonName: 'Season22',
      seasonStart: '2026-11-19 12:00:00',
      seasonEnd: '2027-02-18 12:00:00',
      isCurrent: 1,
    },
  ]);
  const times = fc.integer({ min: Date.parse('2025-01-01'), max: Date.parse('2040-01-01') });
  const property = fc.asyncProperty(times, async (time) => {
    now = time;
    const [season, ...others] = await current();
    expect(others).toEqual([]);
    expect(Date.parse(`${season.seasonStart}+09:00`)).toBeLessThanOrEqual(now);
    expect(Date.parse(`${season.seasonEnd}+09:00`)).toBeGreaterThan(now);
    expect((await get(`/v1/rank/top/${season.seasonID}/3`)).code).toBe(200);
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test("a table's hash changes with the table", async () => {
  const { sim, get } = await startWithClient();
  const before = (await get('/v2/data/hash')).data;
  sim.behaviour.currentSeasonFlag = 'previous';
  const after = (await get('/v2/data/hash')).data;
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toEqual(['Season']);
  expect((await get('/v2/data/constructor')).code).toBe(404);
});

test('the tables and text files name everything in a row', async () => {
  const { sim, get, rowsOf } = await startWithClient();
  sim.addPlayer('Ann', { games: 20 });
  sim.setText('Korean', 'Character/Name/1', '<b>=1+1');
  const { l10Path } = (await get('/v1/l10n/Korean')).data;
  expect(new URL(l10Path).origin).toBe(sim.url);
  const lines = (await (await fetch(l10Path)).text()).split('\r\n');
  const texts = new Map(lines.map((line) => line.split('┃')));
  expect(texts.get('Character/Name/1')).toBe('<b>=1+1');
  expect(texts.get('WeaponType/HighAngleFire')).toBe('투척');

  const tables = [await get('/v2/data/ItemWeapon'), await get('/v2/data/ItemArmor')];
  const items = new Map(tables.flatMap(({ data }) => data).map((item) => [item.code, item]));
  for (const row of await rowsOf('Ann')) {
    expect(texts.get(`Character/Name/${row.characterNum}`)).toBeTruthy();
    const worn = Object.values(row.equipment).map((code) => items.get(code));
    expect(worn.map((item) => item.armorType)).toEqual([undefined, 'Chest', 'Head', 'Arm', 'Leg']);
    for (const item of worn) expect(texts.get(`Item/Name/${item.code}`)).toBe(item.name);
  }
});

test.each(['English', 'Korean', 'Japanese', 'ChineseSimplified'])(
  'every build, killer, place and server has a name in %s',
  async (language) => {
    const { sim, get } = await startWithClient({ crowd: {}, now: () => Date.parse('2027-01-10') });
    const file = await fetch((await get(`/v1/l10n/${language}`)).data.l10Path);
    const texts = new Map((await file.text()).split('\r\n').map((line) => line.split('┃')));
    const codeIn = async (table, column, wanted = 'code') =>
      new Map((await get(`/v2/data/${table}`)).data.map((row) => [row[column], row[wanted]]));
    const characters = await codeIn('Character', 'name');
    const monsters = await codeIn('Monster', 'monster');
    const areas = await codeIn('Area', 'code', 'name');
    const traitTypes = await codeIn('Trait', 'code', 'traitType');
    const startCodes = await codeIn('TacticalSkillSetGroup', 'group', 'startCode');
    const icons = await codeIn('TacticalSkillSetGroup', 'group', 'icon');
    const skillCodes = await codeIn('TacticalSkillSet', 'code', 'skillCode');

    function skillKey(code) {
      const key = `Skill/Group/Name/${code}`;
      return texts.has(key) ? key : `Skill/Group/Name/${code + 10}`;
    }
    function tacticalKey(group) {
      if (group === 140 && !startCodes.has(group)) return 'Skill/Group/Name/4113000';
      const skillCode = parseInt(skillCodes.get(startCodes.get(group)));
      const key = `Skill/Group/Name/${skillCode - (skillCode % 1000)}`;
      return texts.has(key) ? key : `Skill/Group/Name/${icons.get(group).split('_')[1]}`;
    }
    const killerKeys = (row) =>
      ({
        player: [
          `Character/Name/${characters.get(row.killerCharacter)}`,
          `WeaponType/${row.killerWeapon}`,
        ],
        wildAnimal: [`Monster/Name/${monsters.get(row.killerCharacter)}`],
        restrictedArea: [`Area/Name/${row.killDetail}`],
      })[row.killer] ?? [];

    const toId = sim.truth.idAt(Date.parse('2027-01-09'));
    const rows = [...sim.truth.games(toId - 30, toId)].flatMap(
      ({ gameId }) => JSON.parse(String(sim.lobbyBody(gameId))).userGames,
    );
    const traitsOf = (row) => [row.traitFirstCore, ...row.traitFirstSub, ...row.traitSecondSub];
    const keys = rows.flatMap((row) => [
      ...traitsOf(row).flatMap((code) => [`Trait/Name/${code}`, `Trait/Tooltip/${code}`]),
      ...Object.values(row.skillOrderInfo).map(skillKey),
      ...Object.values(row.equipFirstItemForLog).map(([code]) => `Item/Name/${code}`),
      ...killerKeys(row),
      tacticalKey(row.tacticalSkillGroup),
      `Area/Name/${areas.get(Number(row.placeOfDeath ?? row.placeOfStart))}`,
      `ServerRegion/${row.serverName}`,
    ]);
    expect(new Set(rows.map(({ killer }) => killer)).size).toBe(4);
    const typeOf = (code) => (code > 7_900_000 ? 'Infusion' : traitTypes.get(code));
    expect(new Set(rows.map((row) => String(traitsOf(row).map(typeOf))))).toEqual(
      new Set(['Core,Sub1,Sub2,Sub1,Sub2', 'Core,Infusion,Infusion,Infusion']),
    );
    const isTranslated = (text) => text && /[a-z]/.test(text) === (language === 'English');
    expect(keys.filter((key) => !isTranslated(texts.get(key)))).toEqual([]);
  },
);
