import { expect, it } from 'vitest';
import { readGlossary } from './read-glossary.ts';

const file = [
  'Character/Name/10┃Li Dailin',
  'Monster/Name/7┃Wickeline',
  'Monster/Name/107┃Another Wickeline',
  'Area/Name/Harbor┃Dock',
  'Area/Name/10┃Archery Range',
  'ServerRegion/Asia2┃Asia 2',
  'StatType/AttackPower┃Attack Power',
  'StatType/AttackSpeedRatio┃Attack Speed',
  'StatType/CooldownReduction┃Cooldown Reduction',
  'StatType/Defense┃Defense',
  'StatType/PenetrationDefense┃Armor penetration',
  'StatType/PenetrationDefenseRatio┃Armor penetration',
  'StatType/SkillAmpByLv┃Skill Amplification per level',
  'StatType/UniqueTenacity┃<color=#FFFF00>[Unique]</color> Tenacity',
  'Skill/Group/Name/1048400┃Brush',
  'Skill/Group/Name/1048410┃A variant',
  'Skill/Group/Name/1037520┃A later variant',
  'Skill/Group/Name/1037510┃Masterpiece',
  'Skill/Group/Name/1016200┃On foot',
  'Skill/Group/Name/1016600┃On a bike',
  'Skill/Group/Name/4000000┃Blink',
].join('\n');

it('names things through their tables, and labels the stats that an item has', () => {
  const tables = {
    Character: [{ code: 10, name: 'LiDailin' }, 'odd'],
    Monster: [7, 107].map((code) => ({ code, monster: 'Wickline' })),
    Area: [{ code: 10, name: 'Harbor' }],
    ItemWeapon: [{ code: 1, stackable: 1, attackPower: 60, defense: 0, attackSpeedRatio: 0.25 }],
    ItemArmor: [
      { code: 2, cooldownReduction: 15, skillAmpByLevel: 2, uniqueTenacity: 0.3 },
      { code: 3, penetrationDefense: 18, penetrationDefenseRatio: 0.1 },
    ],
  };
  expect(readGlossary(file, tables)).toEqual({
    characters: { LiDailin: 'Li Dailin' },
    animals: { Wickline: 'Wickeline' },
    areas: { 10: 'Dock' },
    servers: { Asia2: 'Asia 2' },
    skills: { '48-Q': 'Brush', '37-R': 'Masterpiece', '16-Q': 'On foot / On a bike' },
    itemStats: {
      1: [
        { name: 'Attack Power', amount: 60, fraction: false },
        { name: 'Attack Speed', amount: 0.25, fraction: true },
      ],
      2: [
        { name: 'Cooldown Reduction', amount: 15, fraction: false },
        { name: 'Skill Amplification per level', amount: 2, fraction: false },
        { name: '[Unique] Tenacity', amount: 0.3, fraction: true },
      ],
      3: [
        { name: 'Armor penetration', amount: 18, fraction: false },
        { name: 'Armor penetration', amount: 0.1, fraction: true },
      ],
    },
  });
});
