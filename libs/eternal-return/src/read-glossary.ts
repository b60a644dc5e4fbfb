import type { Glossary, ItemStat } from '@restat/stats';
import { z } from 'zod';
import { skillKey } from './read-detail.ts';
import { type NamingTables, onlyNamed, rowsOf, textsUnder } from './read-names.ts';

const namedSchema = z.object({ code: z.int(), name: z.string() });
const monsterSchema = z.object({ code: z.int(), monster: z.string() });
const itemSchema = z.looseObject({ code: z.int() });

export function readGlossary(file: string, tables: NamingTables): Glossary {
  const characters = textsUnder(file, 'Character/Name');
  const animals = textsUnder(file, 'Monster/Name');
  // An area's number is a key here too, and names another place.
  const areas = textsUnder(file, 'Area/Name');
  return {
    itemStats: readItemStats(textsUnder(file, 'StatType'), tables),
    skills: nameSkills(textsUnder(file, 'Skill/Group/Name')),
    areas: onlyNamed(rowsOf(namedSchema, tables.Area).map(({ code, name }) => [code, areas[name]])),
    characters: onlyNamed(
      rowsOf(namedSchema, tables.Character).map(({ code, name }) => [name, characters[code]]),
    ),
    animals: onlyNamed(
      rowsOf(monsterSchema, tables.Monster)
        // Where several monsters share a word, the plain one has the lowest code.
        .sort((a, b) => b.code - a.code)
        .map(({ code, monster }) => [monster, animals[code]]),
    ),
    servers: textsUnder(file, 'ServerRegion'),
  };
}

/** The words of a stat that holds a fraction. Case matters: "Penetration" is flat, as cooldown is. */
const FRACTION = /Ratio|CriticalStrike|LifeSteal|Tenacity/;

/** A column is a stat if the game has a label for it. */
function readItemStats(
  labels: Record<string, string>,
  { ItemWeapon = [], ItemArmor = [] }: NamingTables,
): Glossary['itemStats'] {
  function statOf([column, amount]: [string, unknown]): ItemStat[] {
    if (typeof amount !== 'number' || amount === 0) return [];
    const key = column.charAt(0).toUpperCase() + column.slice(1);
    const name = labels[key] ?? labels[key.replace('ByLevel', 'ByLv')];
    return name ? [{ name, amount, fraction: FRACTION.test(key) }] : [];
  }
  const items = rowsOf(itemSchema, [...ItemWeapon, ...ItemArmor]);
  return Object.fromEntries(items.map((item) => [item.code, Object.entries(item).flatMap(statOf)]));
}

/**
 * A character with two forms has two skills on a key. A skill goes by its first variant that has a
 * name, which is not always variant 00.
 */
function nameSkills(texts: Record<string, string>): Glossary['skills'] {
  const skills: Glossary['skills'] = {};
  let namedSlot = 0;
  // Keys that are whole numbers come in ascending order.
  for (const [text, name] of Object.entries(texts)) {
    const code = Number(text);
    const [key, slot] = [skillKey(code), Math.floor(code / 100)];
    if (!key || slot === namedSlot) continue;
    namedSlot = slot;
    const id = `${Math.floor(code / 1000) % 1000}-${key}`;
    skills[id] = skills[id] && skills[id] !== name ? `${skills[id]} / ${name}` : name;
  }
  return skills;
}
