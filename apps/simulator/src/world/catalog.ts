import { words } from './words.ts';

export interface Name {
  English: string;
  Korean: string;
}

export interface WeaponType {
  mastery: number;
  key: string;
  name: Name;
}

export interface Character {
  code: number;
  name: Name;
  weapons: WeaponType[];
}

export interface Item {
  code: number;
  name: Name;
  /** A weapon type's key or an armour type. */
  type: string;
  /** 1 Common to 6 Mythic. */
  grade: number;
}

/** Reads `English:Korean` pairs; an underscore stands for a space. */
function names(pairs: string[]): Name[] {
  return pairs.map((pair) => {
    const [English = '', Korean = ''] = pair.replaceAll('_', ' ').split(':');
    return { English, Korean };
  });
}

const WEAPON_KEYS = words(
  `Glove Tonfa Bat Whip HighAngleFire DirectFire Bow CrossBow Pistol AssaultRifle SniperRifle
  Hammer Axe OneHandSword TwoHandSword Polearm DualSword Spear Nunchaku Rapier Guitar Camera
  Arcana VFArm`,
);
const WEAPON_NAMES = names(
  words(
    `Glove:글러브 Tonfa:톤파 Bat:방망이 Whip:채찍 Throw:투척 Shuriken:암기 Bow:활 Crossbow:석궁 Pistol:권총
  Assault_Rifle:돌격_소총 Sniper_Rifle:저격총 Hammer:망치 Axe:도끼 Dagger:단검 Two-handed_Sword:양손검
  Polearm:폴암 Dual_Swords:쌍검 Spear:창 Nunchaku:쌍절곤 Rapier:레이피어 Guitar:기타 Camera:카메라 Arcana:아르카나
  VF_Prosthetic:VF의수`,
  ),
);
const CHARACTER_NAMES = names(
  words(
    `Alba:알바 Anouk:아누크 Arlo:알로 Astrid:아스트리드 Basil:바질 Bram:브람 Briar:브라이어 Calla:칼라 Caspian:카스피안
  Cleo:클레오 Corin:코린 Dahlia:달리아 Dario:다리오 Delphi:델피 Dorian:도리안 Edda:에다 Elio:엘리오 Enzo:엔조
  Esme:에스메 Fable:페이블 Faye:페이 Finn:핀 Flora:플로라 Freya:프레야 Gale:게일 Gideon:기디언 Greta:그레타 Hana:하나
  Hollis:홀리스 Hugo:휴고 Ida:이다 Ilya:일리야 Indra:인드라 Ines:이네스 Ivo:이보 Jasper:재스퍼 Juno:주노 Kaia:카이아
  Kei:케이 Kit:키트 Lars:라스 Leda:레다 Linus:라이너스 Lotte:로테 Lucan:루칸 Lyra:리라 Mabel:메이블 Marlo:말로
  Mika:미카 Milo:마일로 Mira:미라 Nell:넬 Nico:니코 Noor:누르 Oda:오다 Odile:오딜 Orin:오린 Oscar:오스카 Petra:페트라
  Pia:피아 Quill:퀼 Rafa:라파 Remy:레미 Rhea:레아 Rowan:로완 Runa:루나 Sable:세이블 Sami:사미 Selma:셀마
  Silas:사일러스 Sora:소라 Suri:수리 Talia:탈리아 Tavi:타비 Teo:테오 Thea:테아 Tobin:토빈 Ulla:울라 Uma:우마 Vera:베라
  Vigo:비고 Viola:비올라 Wanda:완다 Willa:윌라 Xavi:사비 Yara:야라 Yuri:유리 Zara:자라 Zeno:제노 Zola:졸라 Haru:하루
  Bomi:보미`,
  ),
);
const ITEM_PREFIXES = names(
  words(
    `Worn:낡은 Sturdy:튼튼한 Polished:빛나는 Storm:폭풍 Frost:서리 Ember:잉걸불 Aurora:오로라 Eclipse:월식
  Starfall:별똥별 Crimson:진홍`,
  ),
);
const PREFIX_GRADES = [1, 2, 3, 4, 4, 4, 5, 5, 5, 6];
const ARMOUR_TYPES = ['Chest', 'Head', 'Arm', 'Leg'];
const ARMOUR_CODES = [202_000, 201_000, 203_000, 204_000];
const ARMOUR_NAMES = names(words('Coat:코트 Helm:투구 Bracer:팔찌 Boots:부츠'));

function itemSeries(baseCode: number, type: string, noun: Name): Item[] {
  return ITEM_PREFIXES.map((prefix, index) => {
    const grade = PREFIX_GRADES[index]!;
    const name = {
      English: `${prefix.English} ${noun.English}`,
      Korean: `${prefix.Korean} ${noun.Korean}`,
    };
    return { code: baseCode + grade * 100 + index + 1, name, type, grade };
  });
}

export const WEAPON_TYPES: WeaponType[] = WEAPON_KEYS.map((key, index) => ({
  // There is no mastery 12.
  mastery: index < 11 ? index + 1 : index + 2,
  key,
  name: WEAPON_NAMES[index]!,
}));

export const CHARACTERS: Character[] = CHARACTER_NAMES.map((name, index) => ({
  code: index + 1,
  name,
  weapons: (index % 3 === 0 ? [index * 7, index * 7 + 5] : [index * 7]).map(
    (choice) => WEAPON_TYPES[choice % WEAPON_TYPES.length]!,
  ),
}));

/** By mastery code, each series from the lowest grade to the highest. */
export const WEAPONS = new Map(
  WEAPON_TYPES.map(({ mastery, key, name }) => [
    mastery,
    itemSeries(100_000 + mastery * 1000, key, name),
  ]),
);

/** In the order of equipment slots 1 to 4, each series from the lowest grade to the highest. */
export const ARMOUR: Item[][] = ARMOUR_TYPES.map((type, slot) =>
  itemSeries(ARMOUR_CODES[slot]!, type, ARMOUR_NAMES[slot]!),
);
