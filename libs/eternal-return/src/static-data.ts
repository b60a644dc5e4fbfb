import type { Names, Season } from '@restat/stats';
import { z } from 'zod';

const koreanTime = z
  .string()
  .transform((text) => new Date(`${text.replace(' ', 'T')}+09:00`))
  .pipe(z.date())
  .transform((date) => date.toISOString());

const seasonSchema = z.object({
  seasonID: z.int32().min(1),
  seasonName: z.string(),
  seasonStart: koreanTime,
  seasonEnd: koreanTime,
});

/** The API's names count nine early-access seasons that players do not. */
const EARLY_ACCESS_SEASONS = 9;

/** `isCurrent` is left unread: it can lag behind the dates. */
export function readSeasons(rows: readonly unknown[]): Season[] {
  return rows.flatMap((row) => {
    const season = seasonSchema.safeParse(row).data;
    const number = Number(/\d+/.exec(season?.seasonName ?? '')?.[0]) - EARLY_ACCESS_SEASONS;
    if (!season || !(number >= 1)) return [];
    return {
      id: season.seasonID,
      number,
      preseason: /pre/i.test(season.seasonName),
      startsAt: season.seasonStart,
      endsAt: season.seasonEnd,
    };
  });
}

/** The translation files name weapons by these; the position, from 1, is the mastery code. */
const WEAPON_TYPES = (
  'Glove Tonfa Bat Whip HighAngleFire DirectFire Bow CrossBow Pistol AssaultRifle SniperRifle - ' +
  'Hammer Axe OneHandSword TwoHandSword Polearm DualSword Spear Nunchaku Rapier Guitar Camera Arcana VFArm'
).split(' ');

const LINE = /^(?:(Character|Item)\/Name\/(\d+)|WeaponType\/(\w+))┃(.*)$/gm;

export function readNames(file: string): Names {
  const names: Names = { characters: {}, weapons: {}, items: {} };
  for (const [, table, code, weaponType = '', value = ''] of file.matchAll(LINE)) {
    const name = value
      .replaceAll('\\n', ' ')
      .replaceAll('\0', '')
      .trim()
      .slice(0, 100)
      .toWellFormed();
    const weaponCode = WEAPON_TYPES.indexOf(weaponType) + 1;
    if (name && code) (table === 'Item' ? names.items : names.characters)[code] = name;
    else if (name && weaponCode) names.weapons[weaponCode] = name;
  }
  return names;
}
