import { noNames } from '@restat/stats';
import { expect, it } from 'vitest';
import { readNames } from './read-names.ts';
import { readSeasons } from './static-data.ts';

it("numbers seasons as players do, in Korea's time", () => {
  const dates = { seasonStart: '2026-11-19 12:00:00', seasonEnd: '2027-02-18 09:00:00' };
  const rows = [
    [1, 'Season 1'],
    [42, 'Pre-Season22'],
    [43, 'Season22'],
  ].map(([seasonID, seasonName]) => ({ seasonID, seasonName, ...dates }));
  const times = {
    number: 13,
    startsAt: '2026-11-19T03:00:00.000Z',
    endsAt: '2027-02-18T00:00:00.000Z',
  };
  expect(readSeasons([...rows, { seasonID: 'odd' }])).toEqual([
    { id: 42, preseason: true, ...times },
    { id: 43, preseason: false, ...times },
  ]);
});

it.each(['\n', '\r\n'])('reads names from lines that end in %j', (end) => {
  const lines = [
    'Character/Name/1┃Old',
    'no separator',
    'Character/Name/1┃재키',
    '한글┃x',
    'Character/Name/0┃Random',
    'Character/Name/9999┃Dr. Nadja',
    'Item/Name/101┃Two\\nlines',
    'WeaponType/Hammer┃망치',
    'WeaponType/None┃x',
    'Skin/Name/1┃x',
  ];
  expect(readNames(lines.join(end))).toEqual({
    ...noNames(),
    characters: { 1: '재키' },
    items: { 101: 'Two lines' },
    weapons: { 13: '망치' },
  });
});

it('names characters, traits, roles and tactical skills, through their tables', () => {
  const file = [
    'Trait/Name/7000201┃Frailty',
    'CharArchetype/Assasin┃Assassin',
    'Skill/Group/Name/4000000┃Blink',
    'Skill/Group/Name/4001000┃Quake',
    'Skill/Group/Name/4113000┃False Oath',
    'Character/Name/1┃재키',
  ].join('\n');
  const tables = {
    Character: [
      { code: 1, name: 'Jackie', charArcheType1: 'Assasin', charArcheType2: 'Warrior' },
      { code: 2, name: 'Seres', charArcheType1: 'Assasin', charArcheType2: 'None' },
      { code: 3 },
      'odd',
    ],
    TacticalSkillSetGroup: [
      { group: 30, startCode: 31, icon: 'VSkillIcon_4001000' },
      { group: 40, startCode: 41, icon: 'VSkillIcon_4001000' },
      { group: 50, startCode: 51 },
    ],
    TacticalSkillSet: [
      { code: 31, skillCode: '4000001,4001001' },
      { code: 41, skillCode: 4599001 },
    ],
  };
  expect(readNames(file, tables)).toEqual({
    ...noNames(),
    traits: { 7000201: 'Frailty' },
    tacticalSkills: { 30: 'Blink', 40: 'Quake', 140: 'False Oath' },
    characters: { 1: '재키', 2: 'Seres' },
    roles: { Assasin: 'Assassin', Warrior: 'Warrior' },
    characterRoles: { 1: ['Assasin', 'Warrior'], 2: ['Assasin'], 3: [] },
  });
});

it('keeps a season whose name or end is odd', () => {
  const seasonStart = '2027-02-18 12:00:00';
  expect(readSeasons([{ seasonID: 45, seasonName: null, seasonStart, seasonEnd: '' }])).toEqual([
    {
      id: 45,
      number: 14,
      preseason: false,
      startsAt: '2027-02-18T03:00:00.000Z',
      endsAt: '2027-05-20T03:00:00.000Z',
    },
  ]);
});
