import { mix, Random } from '../random.ts';
import { FIRST_EPIC, seriesInSlot } from './items.ts';
import { PICKS, type Pick } from './picks.ts';
import { TACTICAL_SKILLS } from './skills.ts';
import { TRAIT_GROUPS } from './traits.ts';

/** What a player decides before the game or early in it. */
export interface Build {
  /** The core, two first subs and two second subs. In Cobalt, the core and three infusions. */
  traits: number[];
  tacticalSkill: number;
  /** The order in which Q, W and E are maxed, such as `EQW`. */
  skillOrder: string;
  /** By equipment slot. */
  firstItems: number[];
  /** 0 or -1 without a route. */
  routeId: number;
}

export type BuildPart = keyof Build;

/** A pick's options for each part, in the order of `OPTION_SHARES`. */
export type Menu = { [Part in BuildPart]: Build[Part][] };

export const OPTION_SHARES: Record<BuildPart, number[]> = {
  traits: [0.42, 0.24, 0.14, 0.09, 0.06, 0.03, 0.02],
  tacticalSkill: [0.55, 0.27, 0.12, 0.06],
  skillOrder: [0.68, 0.24, 0.08],
  firstItems: [0.45, 0.25, 0.15, 0.1, 0.05],
  routeId: [0.14, 0.06, 0.33, 0.19, 0.12, 0.08, 0.05, 0.03],
};

const SKILL_ORDERS = ['QWE', 'QEW', 'WQE', 'WEQ', 'EQW', 'EWQ'];

function distinct<T>(count: number, draw: () => T): T[] {
  const options = new Map<string, T>();
  while (options.size < count) {
    const option = draw();
    options.set(String(option), option);
  }
  return [...options.values()];
}

function menuOf({ index, weapon }: Pick): Menu {
  const random = new Random(mix(index, 1));
  const [main, ...others] = random.shuffle([...TRAIT_GROUPS]);
  const cores = random.shuffle([...main!.Core]).slice(0, 2);
  function traits(): number[] {
    const second = random.pick(others);
    const rows = [cores, main!.Sub1, main!.Sub2, second.Sub1, second.Sub2];
    return rows.map((row) => random.pick(row).code);
  }
  const firstItem = (slot: number): number =>
    seriesInSlot(slot, weapon.mastery)[FIRST_EPIC + random.below(3)]!.code;
  const options = <T>(part: BuildPart, draw: () => T): T[] =>
    distinct(OPTION_SHARES[part].length, draw);
  return {
    traits: options('traits', traits),
    tacticalSkill: options('tacticalSkill', () => random.pick(TACTICAL_SKILLS).group),
    skillOrder: options('skillOrder', () => random.pick(SKILL_ORDERS)),
    firstItems: options('firstItems', () => [0, 1, 2, 3, 4].map(firstItem)),
    routeId: [0, -1, ...options('routeId', () => 1000 + index * 480 + random.below(480)).slice(2)],
  };
}

/** By a pick's index. */
export const MENUS: Menu[] = PICKS.map(menuOf);
