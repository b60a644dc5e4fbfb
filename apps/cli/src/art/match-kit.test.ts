import { noNames } from '@restat/stats';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchKit, thingsOf } from './match-kit.ts';

const things = thingsOf({
  ...noNames(),
  characters: { 2: 'Aya', 3: 'Fiora', 7: 'Hyunwoo', 63: 'Ly Anh', 80: 'Istvan', 83: 'Henry' },
  weapons: { 5: 'Throw', 7: 'Bow', 16: 'Two-handed Sword' },
  items: {
    1: 'Elegant Gown',
    2: 'Sultan’s Turban',
    3: 'Bow',
    4: 'Stampede',
    5: 'Durendal Mk2',
    6: 'Épée',
    7: 'Elegant Gown',
    8: 'Wild Horse',
    9: 'Light Blade',
    10: 'Night Blade',
    11: 'Chaser',
    12: 'Chaser - Crimson',
    13: 'Chaser - Dawn',
    14: 'Hydra',
    15: 'Hydra - Dawn',
    16: "Nature's Call Lv 3",
    17: "Nature's Call Lv 2",
    18: 'Fencing Rapier',
    19: 'Commander Headset',
    20: 'Call of Cadmus Lv2',
    21: 'Call of Cadmus Lv3',
  },
  traits: { 7000201: 'Frenzy', 7110101: 'Steadfast', 7900001: 'Blink', 7922102: 'Steadfast' },
  tacticalSkills: { 30: 'Blink', 500010: 'Blink' },
});

const KIT = {
  'CharactER/083. Henry/02. Default/Henry_Mini_00.png': 'character 83',
  'CharactER/083. Henry/01. Other Skin/Henry_Mini_01.png': 'unused',
  'CharactER/083. Henry/02. Default/Henry_Half_00.png': 'unused',
  'CharactER/083. Henry/Skill Icon/Henry_Q1.png': 'skill 83-Q',
  'CharactER/083. Henry/Skill Icon/Henry_Q2.png': 'unused',
  'CharactER/083. Henry/Skill Icon/Henry_P.png': 'skill 83-T',
  'CharactER/083. Henry/Skill Icon/Henry_Clock.png': 'unmatched',
  'CharactER/901. Wickline/01. Default/Wickline_Mini_00.png': 'unused',
  'CharactER/003. Nobody/Nobody_Mini_00.png': 'unmatched',
  '01. Character/003. Hyunwoo/02. Default/Hyunwoo_Mini_00.png': 'character 7',
  '01. Character/003. Hyunwoo/01. Animated Skills/Hyunwoo_Q.webp': 'unused',
  '01. Character/003. Hyunwoo/03. SKILL ICON/01. Q.png': 'skill 7-Q',
  '01. Character/005. Fiora/02. Default/Fiora_Mini_00.png': 'character 3',
  '01. Character/002. Aya/Skill icon/Aya_P_Aya_s Justice.png': 'skill 2-T',
  '01. Character/002. Aya/Skill icon/Aya_W_Don_t Move.png': 'skill 2-W',
  '01. Character/063. Ly anh/02. Default/LyAnh_Mini_00.png': 'character 63',
  '01. Character/080. István/02. Default/Istvan_Mini_00.png': 'character 80',
  '02. Ingame_Image/01. Weapons/05. Throw/010. Chaser.png': 'item 11,12,13',
  '02. Ingame_Image/01. Weapons/20. Nunchaku/004. Hydra.png': 'item 14',
  '02. Ingame_Image/01. Weapons/20. Nunchaku/005. Hydra - Dawn.png': 'item 15',
  '02. Ingame_Image/01. Weapons/21. Rapier/001. Rapier.png': 'item 18',
  '02. Ingame_Image/02. Armor/02. Head/030. Nature_s Call (Priya).png': 'item 16,17',
  '02. Ingame_Image/02. Armor/02. Head/031. Comander Hedset.png': 'item 19 as Commander Headset',
  '02. Ingame_Image/07. Loadout/03. Fortification/Steadfast.png': 'trait 7110101',
  '02. Ingame_Image/07. Loadout/06. Infusion_Cobalt Protocol/Steadfast.png': 'trait 7922102',
  '02. Ingame_Image/01. Weapons/25. VF/001. Call of Cadmus Lv2.png': 'item 20,21',
  '02. Ingame_Image/★Weapon Skill/Bow.png': 'unused',
  '02. Ingame_Image/08. Rank/Gold.png': 'tier gold',
  'Item/02. Armor/01. Chest/043. Elegant Gown.png': 'item 1,7',
  'Item/02. Armor/02. Head/007. sultan_s turban.PNG': 'item 2',
  'Item/01. Weapons/07. Bow/001. Bow.png': 'item 3',
  'Item/01. Weapons/09. Pistol/012. Stempede.png': 'item 4 as Stampede',
  'Item/01. Weapons/20. Rapier/003. Durendal Mk3.png': 'unmatched',
  'Item/01. Weapons/20. Rapier/004. Epee.png': 'item 6',
  'Item/01. Weapons/21. Guitar/001. Wild Horde.png': 'unmatched',
  'Item/01. Weapons/21. Guitar/002. Wild Horse.png': 'item 8',
  'Item/01. Weapons/14. Dagger/001. Sight Blade.png': 'unmatched',
  'Item/01. Weapons/00. Weapon Group/Bow.png': 'weapon 7',
  'Item/01. Weapons/00. Weapon Group/Throwing.png': 'weapon 5',
  'Item/01. Weapons/00. Weapon Group/Twohanded Sword.png': 'weapon 16',
  'Loadout/01. Havoc/Frenzy.png': 'trait 7000201',
  'Loadout/05. Tactical Skills/01. Blink.png': 'tacticalSkill 30,500010',
  'Rank Tier/09. Demigod.png': 'tier titan',
  'Logo/Gold.png': 'unused',
};

function outcomes(paths, above = '') {
  const { matched, unmatched } = matchKit(
    paths.map((path) => above + path),
    things,
  );
  return Object.fromEntries(
    paths.map((path) => {
      const match = matched.find((one) => one.path === above + path);
      if (!match) return [path, unmatched.includes(above + path) ? 'unmatched' : 'unused'];
      return [path, `${match.kind} ${match.codes}${match.takenFor ? ` as ${match.takenFor}` : ''}`];
    }),
  );
}

test('each file is matched by its place and its name, or is listed', () => {
  expect(outcomes(Object.keys(KIT))).toEqual(KIT);
});

test('neither the order of the files nor the folders above the kit matter', () => {
  const paths = Object.keys(KIT);
  fc.assert(
    fc.property(
      fc.shuffledSubarray(paths, { minLength: paths.length }),
      fc.constantFrom('Fankit/', 'Downloads/Eternal Return Fankit (1)/', 'skills/팬키트/'),
      (shuffled, above) => void expect(outcomes(shuffled, above)).toEqual(KIT),
    ),
    { seed: 1, numRuns: 30 },
  );
});
