import { compound, names, type Name } from './names.ts';
import { WEAPON_TYPES } from './weapon-types.ts';

export interface Item {
  code: number;
  name: Name;
  /** A weapon type's key or an armour type. */
  type: string;
  /** 1 Common to 6 Mythic. */
  grade: number;
}

export const GRADES = ['Common', 'Uncommon', 'Rare', 'Epic', 'Legend', 'Mythic'];

const PREFIXES = names(
  `Worn:낡은:古びた:破旧 Sturdy:튼튼한:頑丈な:坚固 Polished:빛나는:輝く:闪亮 Storm:폭풍:嵐の:风暴
  Frost:서리:霜の:寒霜 Ember:잉걸불:残り火の:余烬 Aurora:오로라:極光の:极光 Eclipse:월식:月蝕の:月蚀
  Starfall:별똥별:流星の:流星 Crimson:진홍:真紅の:绯红`,
);
const PREFIX_GRADES = [1, 2, 3, 4, 4, 4, 5, 5, 5, 6];
const ARMOUR_TYPES = ['Chest', 'Head', 'Arm', 'Leg'];
const ARMOUR_CODES = [202_000, 201_000, 203_000, 204_000];
const ARMOUR_NAMES = names(
  'Coat:코트:コート:外套 Helm:투구:兜:头盔 Bracer:팔찌:腕輪:护腕 Boots:부츠:ブーツ:长靴',
);

/** Places in a series: the first of three Epic items, of three Legends, and the Mythic one. */
export const FIRST_EPIC = 3;
export const FIRST_LEGEND = 6;
export const MYTHIC = 9;

const [CRIMSON] = names('-_Crimson:-_진홍:-真紅:-绯红');

function itemSeries(baseCode: number, type: string, noun: Name): Item[] {
  return PREFIXES.map((prefix, index) => {
    const grade = PREFIX_GRADES[index]!;
    // As in the game, a Mythic weapon is named after the Legend that it is made of.
    const name =
      index === MYTHIC && !ARMOUR_TYPES.includes(type)
        ? compound(compound(PREFIXES[index - 1]!, noun), CRIMSON!)
        : compound(prefix, noun);
    return { code: baseCode + grade * 100 + index + 1, name, type, grade };
  });
}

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

/** Only winners live to finish it, and it does nothing for them. */
export const WINNERS_ITEM: Item = ARMOUR[0]![MYTHIC]!;

export function seriesInSlot(slot: number, mastery: number): Item[] {
  return slot === 0 ? WEAPONS.get(mastery)! : ARMOUR[slot - 1]!;
}
