import { createHash } from 'node:crypto';
import { koreanTime, type Wire } from '../wire.ts';
import { ARMOUR, CHARACTERS, WEAPON_TYPES, WEAPONS, type Item } from '../world/catalog.ts';
import { isPreSeason, seasonAt, seasonNameNumber, seasonStartMs } from '../world/seasons.ts';
import { NOT_FOUND, success, type Reply } from './reply.ts';
import type { Service } from './service.ts';

const GRADES = ['Common', 'Uncommon', 'Rare', 'Epic', 'Legend', 'Mythic'];
const RANGED_MASTERIES = new Set([5, 6, 7, 8, 9, 10, 11, 22, 23, 24]);

function seasonName(seasonId: number): string {
  const number = seasonNameNumber(seasonId);
  if (isPreSeason(seasonId)) return number <= 3 ? `Pre-season ${number}` : `Pre-Season${number}`;
  return number === 1 ? 'Season 1' : `Season${number}`;
}

function seasonRows({ world, behaviour }: Service): object[] {
  const currentId = seasonAt(world.now());
  const offset = { current: 0, previous: -2, preSeason: 1 }[behaviour.currentSeasonFlag];
  const flaggedId = currentId + offset;
  const time = (timeMs: number): string => koreanTime(timeMs).replace('T', ' ');
  return Array.from({ length: Math.max(currentId, flaggedId) }, (_, index) => {
    const seasonId = index + 1;
    return {
      seasonID: seasonId,
      seasonName: seasonName(seasonId),
      seasonStart: time(seasonStartMs(seasonId)),
      seasonEnd: time(seasonStartMs(seasonId + 1)),
      isCurrent: seasonId === flaggedId ? 1 : 0,
    };
  });
}

function characterRows(): object[] {
  return CHARACTERS.map(({ code, name, weapons }) => {
    const ranged = RANGED_MASTERIES.has(weapons[0]!.mastery);
    return {
      code,
      name: name.English,
      maxHp: 900 + (code % 9) * 20,
      maxVp: 100,
      resource: name.English,
      charArcheType1: ranged ? 'Marksman' : 'Warrior',
      charArcheType2: 'None',
      weaponRangeType: ranged ? 'Range' : 'Melee',
    };
  });
}

function itemRows(series: Iterable<Item[]>, itemType: 'Weapon' | 'Armor'): object[] {
  return [...series].flat().map(({ code, name, type, grade }) => ({
    code,
    name: name.Korean,
    // The real column mixes numbers and strings.
    modeType: grade === 6 ? '1,2' : 0,
    itemType,
    [itemType === 'Weapon' ? 'weaponType' : 'armorType']: type,
    itemGrade: GRADES[grade - 1],
    isCompletedItem: grade >= 4,
    stackable: 1,
    attackPower: itemType === 'Weapon' ? grade * 14 : 0,
    defense: itemType === 'Armor' ? grade * 5 : 0,
  }));
}

const TABLES = new Map<string, (service: Service) => object[]>([
  ['Character', characterRows],
  ['ItemArmor', () => itemRows(ARMOUR, 'Armor')],
  ['ItemWeapon', () => itemRows(WEAPONS.values(), 'Weapon')],
  ['Season', seasonRows],
  ['WeaponTypeInfo', () => WEAPON_TYPES.map(({ key }) => ({ type: key }))],
]);

function tableBody(service: Service, name: string): Wire | undefined {
  const rows = TABLES.get(name);
  return service.recordedTables.get(name) ?? (rows && success('data', rows(service)).body);
}

export function table(service: Service, name: string): Reply {
  if (name !== 'hash') {
    const body = tableBody(service, name);
    return body === undefined ? NOT_FOUND : { status: 200, body };
  }
  const hashes = [...TABLES.keys(), ...service.recordedTables.keys()].map((listed) => [
    listed,
    createHash('sha256').update(tableBody(service, listed)!).digest().readUInt32BE(),
  ]);
  return success('data', Object.fromEntries(hashes));
}
