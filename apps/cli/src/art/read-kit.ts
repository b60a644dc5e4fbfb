import type { PictureKind } from '@restat/stats';

/** What a file's place in the fan kit says that it shows. */
export interface KitFile {
  /** An infusion is a trait to the site, but may share its name with an ordinary one. */
  kind: PictureKind | 'infusion';
  /** In English. For a skill, its character's. The numbers in the kit are never codes. */
  name: string;
  skillKey?: string;
  /** Of several files for one thing, the lowest is used. */
  rank: number;
}

type Reading =
  | KitFile
  /** It may be a picture that the site could use, but its name does not say which. */
  | 'unclear'
  /** The site has no place for it, as for other poses, logos and wallpapers. */
  | 'unused';

/** Folders from this number up are not of playable characters. */
const FIRST_EXTRA_NUMBER = 900;

/** The newer layout calls the items' section `Ingame_Image`, and has `Loadout` inside it. */
const SECTION = /^(character|item|ingame.?image|loadout)$/i;

/** `path` is the folders and then the file's name, from anywhere above the kit's sections. */
export function readKitPath(path: readonly string[]): Reading {
  const name = label(path.at(-1)!.replace(/\.\w+$/, ''));
  const folders = path.slice(0, -1);
  const start = folders.findLastIndex((folder) => SECTION.test(label(folder)));
  const [section = '', ...inside] = start < 0 ? [] : folders.slice(start);
  const isIn = (pattern: RegExp): boolean => inside.some((folder) => pattern.test(folder));
  const named = (kind: KitFile['kind']): KitFile => ({ kind, name, rank: 0 });

  if (/character/i.test(section)) return readCharacterFile(inside, name);
  if (/(^|[^a-z])(tier|rank)/i.test(folders.at(-1) ?? '')) return named('tier');
  if (!section || isIn(/weapon.?skill/i)) return 'unused';
  if (!/loadout/i.test(section)) return named(isIn(/weapon.?group/i) ? 'weapon' : 'item');
  if (isIn(/tactical/i)) return named('tacticalSkill');
  return named(isIn(/infusion/i) ? 'infusion' : 'trait');
}

/** `043. Elegant Gown` is Elegant Gown. */
function label(name: string): string {
  return name.replace(/^\d+\.\s*/, '').trim();
}

function readCharacterFile([folder, ...inside]: readonly string[], fileName: string): Reading {
  if (!folder) return 'unclear';
  if (parseInt(folder) >= FIRST_EXTRA_NUMBER) return 'unused';
  const name = label(folder);
  const words: string[] = fileName.toUpperCase().match(/\p{L}+|\d+/gu) ?? [];
  // Another folder with "skill" in its name holds animations.
  if (inside.some((one) => /skill.?icon/i.test(one))) return readSkill(name, words);
  // Such as `Henry_Mini_00`. The face in the first skin is the portrait.
  if (!words.includes('MINI')) return 'unused';
  const skin = inside.some((one) => /default/i.test(one)) ? 0 : 1;
  return { kind: 'character', name, rank: skin + (Number(words.at(-1)) || 0) };
}

/** Such as `Henry_Q`, `Henry_Q2` for its second stage, or `Aya_P_Aya_s Justice` for the passive. */
function readSkill(name: string, words: readonly string[]): Reading {
  const at = words.findIndex((word) => /^([QWERTP]|PASSIVE)$/.test(word));
  if (at < 0) return 'unclear';
  const rank = words.length - at + (Number(words[at + 1]) || 0);
  return { kind: 'skill', name, skillKey: words[at]!.replace(/^P.*/, 'T'), rank };
}
