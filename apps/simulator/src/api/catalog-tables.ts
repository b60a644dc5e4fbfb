import { CHARACTERS } from '../catalog/characters.ts';
import { AREAS, COBALT_AREAS, MONSTERS } from '../catalog/island.ts';
import { statsOf } from '../catalog/item-stats.ts';
import { ARMOUR, GRADES, WEAPONS, type Item } from '../catalog/items.ts';
import { COBALT_TACTICAL_SKILLS, RETIRED_GROUP, TACTICAL_SKILLS } from '../catalog/skills.ts';
import { TRAITS } from '../catalog/traits.ts';
import { WEAPON_TYPES } from '../catalog/weapon-types.ts';

const ISLAND_MODES = 7;
const COBALT_MODE = 8;
const ALL_TACTICAL_SKILLS = [...TACTICAL_SKILLS, ...COBALT_TACTICAL_SKILLS].filter(
  ({ group }) => group !== RETIRED_GROUP,
);

/** The real tables' oddities, by tactical skill group. */
const ICON_OF_ANOTHER_SKILL = 120;
const SEVERAL_SKILL_CODES = 130;
const NAMED_ONLY_BY_ICON = 500_010;

/** As in the game, the table has a character whom no language names yet. */
const UNRELEASED = { ...CHARACTERS[0]!, code: CHARACTERS.length + 1, name: { English: 'Wren' } };

function characterRows(): object[] {
  return [...CHARACTERS, UNRELEASED].map(({ code, name, weapons, role, secondRole }) => ({
    code,
    name: name.English,
    maxHp: 900 + (code % 9) * 20,
    maxVp: 100,
    resource: name.English,
    charArcheType1: role,
    charArcheType2: secondRole ?? 'None',
    weaponRangeType: weapons[0]!.ranged ? 'Range' : 'Melee',
  }));
}

function itemRows(series: Iterable<Item[]>, itemType: 'Weapon' | 'Armor'): object[] {
  return [...series].flat().map((item) => ({
    code: item.code,
    name: item.name.Korean,
    // The real column mixes numbers and strings.
    modeType: item.grade === 6 ? '1,2' : 0,
    itemType,
    [itemType === 'Weapon' ? 'weaponType' : 'armorType']: item.type,
    itemGrade: GRADES[item.grade - 1],
    isCompletedItem: item.grade >= 4,
    stackable: 1,
    ...statsOf(item, itemType === 'Weapon' ? 'attackPower' : 'defense'),
  }));
}

function traitRows(): object[] {
  return TRAITS.map(({ code, group, type }, index) => ({
    code,
    openAccountLv: 1,
    traitGroup: group,
    traitType: type,
    active: true,
    traitSortOrder: 101 + index,
  }));
}

function tacticalGroupRows(): object[] {
  return ALL_TACTICAL_SKILLS.map((skill, index) => ({
    group: skill.group,
    modeType: TACTICAL_SKILLS.includes(skill) ? ISLAND_MODES : COBALT_MODE,
    startCode: skill.group + 1,
    equipWithStart: TACTICAL_SKILLS.includes(skill),
    icon: `VSkillIcon_${skill.skillGroup - (skill.group === ICON_OF_ANOTHER_SKILL ? 1000 : 0)}`,
    active: true,
    sortOrder: index + 1,
  }));
}

function tacticalLevelRows(): object[] {
  return ALL_TACTICAL_SKILLS.flatMap(({ group, skillGroup }) =>
    [1, 2].map((level) => {
      const code = (group === NAMED_ONLY_BY_ICON ? 4_599_000 : skillGroup) + level;
      return {
        code: group + level,
        nextUpgradeCode: level === 1 ? group + 2 : 0,
        upgradeCredit: level === 1 ? 200 : 0,
        upgradeMaterial: 0,
        skillCode: group === SEVERAL_SKILL_CODES ? `${code},${code + 100}` : code,
      };
    }),
  );
}

function areaRows(): object[] {
  return [...AREAS, ...COBALT_AREAS].map((area, index) => ({
    code: area.code,
    name: area.key,
    modeType: AREAS.includes(area) ? ISLAND_MODES : COBALT_MODE,
    maskCode: index + 1,
    startingArea: AREAS.includes(area),
    areaType: AREAS.includes(area) ? 'Lumia' : 'Cobalt',
  }));
}

/** A monster has a row for each mode. */
function monsterRows(): object[] {
  return [ISLAND_MODES, COBALT_MODE].flatMap((mode) =>
    MONSTERS.map(({ code, key }) => ({ code, monster: key, mode, maxHp: code * 400 })),
  );
}

/** The tables that never change. */
export const CATALOG_TABLES: Record<string, () => object[]> = {
  Area: areaRows,
  Character: characterRows,
  ItemArmor: () => itemRows(ARMOUR, 'Armor'),
  ItemWeapon: () => itemRows(WEAPONS.values(), 'Weapon'),
  Monster: monsterRows,
  TacticalSkillSet: tacticalLevelRows,
  TacticalSkillSetGroup: tacticalGroupRows,
  Trait: traitRows,
  WeaponTypeInfo: () => WEAPON_TYPES.map(({ key }) => ({ type: key })),
};
