import { names, themed, type Name } from './names.ts';

export interface Trait {
  code: number;
  group: string;
  type: 'Core' | 'Sub1' | 'Sub2';
  name: Name;
}

export interface TraitGroup extends Record<Trait['type'], Trait[]> {
  code: number;
  name: Name;
}

const GROUP_KEYS = ['Havoc', 'Fortification', 'Support', 'Chaos'];
const GROUP_NAMES = names(
  'Onslaught:맹공:猛攻:猛攻 Bulwark:방벽:防壁:壁垒 Aid:원호:援護:援护 Mischief:교란:撹乱:扰乱',
);
const NOUNS = names(
  `Oath:맹세:誓い:誓言 Heart:심장:心臓:之心 Instinct:본능:本能:本能 Resolve:결의:決意:决意
  Blessing:축복:祝福:祝福`,
);

/** As in the game, one Chaos trait has a code in Havoc's range. */
const STRAY_CODES = new Map([[7_300_401, 7_000_501]]);

export const TRAIT_GROUPS: TraitGroup[] = GROUP_KEYS.map((group, groupIndex) => {
  const code = 7_000_000 + groupIndex * 100_000;
  const four = (type: Trait['type'], firstCode: number, firstName: number): Trait[] =>
    [0, 1, 2, 3].map((index) => {
      const regular = code + firstCode + index * 100;
      const name = themed(NOUNS, groupIndex * 12 + firstName + index);
      return { code: STRAY_CODES.get(regular) ?? regular, group, type, name };
    });
  return {
    code,
    name: GROUP_NAMES[groupIndex]!,
    Core: four('Core', 101, 0),
    Sub1: four('Sub1', 10_101, 4),
    Sub2: four('Sub2', 10_501, 8),
  };
});

const INFUSION_NOUNS = names('Serum:혈청:血清:血清 Tonic:강장제:強壮剤:补剂');

/** Cobalt's, which are bought during a game. The tables list them as traits. */
export const INFUSIONS: Trait[] = Array.from({ length: 12 }, (_, index) => ({
  code: 7_910_101 + index * 100,
  group: 'Cobalt',
  type: 'Sub1',
  name: themed(INFUSION_NOUNS, index),
}));

export const TRAITS: Trait[] = [
  ...TRAIT_GROUPS.flatMap(({ Core, Sub1, Sub2 }) => [...Core, ...Sub1, ...Sub2]),
  ...INFUSIONS,
];
