import type { Names } from '@restat/stats';
import { z } from 'zod';

/** The game's tables that names are found through. */
export const NAMING_TABLES = [
  'Character',
  'TacticalSkillSetGroup',
  'TacticalSkillSet',
  'ItemWeapon',
  'ItemArmor',
  'Area',
  'Monster',
] as const;
export type NamingTables = Partial<Record<(typeof NAMING_TABLES)[number], readonly unknown[]>>;

/** The translation files name weapons by these; the position, from 1, is the mastery code. */
export const WEAPON_TYPES = (
  'Glove Tonfa Bat Whip HighAngleFire DirectFire Bow CrossBow Pistol AssaultRifle SniperRifle - ' +
  'Hammer Axe OneHandSword TwoHandSword Polearm DualSword Spear Nunchaku Rapier Guitar Camera Arcana VFArm'
).split(' ');

export function readNames(file: string, tables: NamingTables = {}): Names {
  const weaponTypes = textsUnder(file, 'WeaponType');
  const weapons = WEAPON_TYPES.map((type, index) => [index + 1, weaponTypes[type]] as const);
  const characters = rowsOf(characterSchema, tables.Character);
  const characterRoles = Object.fromEntries(characters.map((row) => [row.code, rolesOf(row)]));
  const roleNames = textsUnder(file, 'CharArchetype');
  const roles = Object.values(characterRoles).flat();
  return {
    characters: {
      // The file can lag behind the table, whose word for a character is nearly their English name.
      ...onlyNamed(characters.map(({ code, name }) => [code, name])),
      ...textsUnder(file, 'Character/Name', PLAYABLE_CODE),
    },
    weapons: onlyNamed(weapons),
    items: textsUnder(file, 'Item/Name', CODE),
    traits: textsUnder(file, 'Trait/Name', CODE),
    tacticalSkills: nameTacticalSkills(tables, textsUnder(file, 'Skill/Group/Name', CODE)),
    roles: onlyNamed(roles.map((role) => [role, roleNames[role] ?? role])),
    characterRoles,
  };
}

const CODE = '\\d+';

/** The file also names 0, which is "Random", and the story's people, such as 9999. */
const PLAYABLE_CODE = '[1-9]\\d{0,2}';

/** The game's own tags, as in `<color=#FFFF00>[Unique]</color> Tenacity`. */
const MARKUP = /<\/?color\b[^<>]*>/g;

/** The texts whose key is this prefix and one more part, by that part. */
export function textsUnder(file: string, prefix: string, part = '\\w+'): Record<string, string> {
  const lines = file.matchAll(new RegExp(`^${prefix}/(${part})┃(.*)$`, 'gm'));
  return onlyNamed(
    [...lines].map(([, key = '', text = '']) => [
      key,
      text
        .replace(MARKUP, '')
        .replaceAll('\\n', ' ')
        .replaceAll('\0', '')
        .trim()
        .slice(0, 100)
        .toWellFormed(),
    ]),
  );
}

export function onlyNamed(
  entries: readonly (readonly [string | number, string | undefined])[],
): Record<string, string> {
  return Object.fromEntries(entries.flatMap(([key, name]) => (name ? [[key, name]] : [])));
}

/** A row that does not fit is left out. */
export function rowsOf<Row>(schema: z.ZodType<Row>, rows: readonly unknown[] = []): Row[] {
  return rows.flatMap((row) => schema.safeParse(row).data ?? []);
}

const word = z
  .string()
  .regex(/^[A-Z]\w{0,40}$/)
  .optional()
  .catch(undefined);
const characterSchema = z.object({
  code: z.int(),
  name: word,
  charArcheType1: word,
  charArcheType2: word,
});

function rolesOf({ charArcheType1, charArcheType2 }: z.infer<typeof characterSchema>): string[] {
  return [charArcheType1 ?? [], charArcheType2 ?? []].flat().filter((role) => role !== 'None');
}

const groupSchema = z.object({ group: z.int(), startCode: z.int(), icon: z.string().catch('') });
const levelSchema = z.object({ code: z.int(), skillCode: z.union([z.int(), z.string()]) });

/** Groups that have left the game's table but are still in old games, each with its skill. */
const RETIRED_GROUPS = { 140: 4_113_000 };

/**
 * A group is named after its first level's skill, which is the first if there are several. The
 * number in its icon comes second: one group has only that, and another the icon of another skill.
 */
function nameTacticalSkills(
  tables: NamingTables,
  skills: Record<string, string>,
): Record<string, string> {
  const levels = rowsOf(levelSchema, tables.TacticalSkillSet);
  return onlyNamed([
    ...Object.entries(RETIRED_GROUPS).map(([group, skill]) => [group, skills[skill]] as const),
    ...rowsOf(groupSchema, tables.TacticalSkillSetGroup).map(({ group, startCode, icon }) => {
      const skillCode = parseInt(`${levels.find(({ code }) => code === startCode)?.skillCode}`);
      const byIcon = skills[/\d+/.exec(icon)?.[0] ?? ''];
      return [group, skills[skillCode - (skillCode % 1000)] ?? byIcon] as const;
    }),
  ]);
}
