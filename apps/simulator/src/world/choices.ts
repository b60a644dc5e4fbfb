import { MENUS, OPTION_SHARES, type Build, type BuildPart } from '../catalog/builds.ts';
import { FIRST_LEGEND, MYTHIC, seriesInSlot, WINNERS_ITEM, type Item } from '../catalog/items.ts';
import { drawPick, type Pick } from '../catalog/picks.ts';
import { COBALT_TACTICAL_SKILLS } from '../catalog/skills.ts';
import { INFUSIONS } from '../catalog/traits.ts';
import { mix, Random } from '../random.ts';
import { personAt, type Game } from './game.ts';
import { shareSurvived } from './survival.ts';

const FAVOURITE_ODDS = [0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4];

/** Mostly one of the person's few favourites; some characters are favoured more widely. */
export function pickOf(game: Game, seat: number): Pick {
  const { number, onlyPick } = personAt(game, seat);
  if (onlyPick) return onlyPick;
  const draw = mix(game.seed, 1000 + seat);
  const favourite = FAVOURITE_ODDS[draw % (FAVOURITE_ODDS.length + 1)] ?? draw;
  return drawPick(new Random(mix(number, favourite)));
}

/**
 * Places on the pick's menu. People follow their habit in three games of four; one-tricks have none,
 * so that their skill is spread over the options.
 */
export function optionsOf(game: Game, seat: number, pick: Pick): Record<BuildPart, number> {
  const { number, onlyPick } = personAt(game, seat);
  const draw = mix(game.seed, 4000 + seat);
  const random = new Random(onlyPick || draw % 4 === 0 ? draw : mix(number, 100 + pick.index));
  return {
    traits: random.weighted(OPTION_SHARES.traits),
    tacticalSkill: random.weighted(OPTION_SHARES.tacticalSkill),
    skillOrder: random.weighted(OPTION_SHARES.skillOrder),
    firstItems: random.weighted(OPTION_SHARES.firstItems),
    routeId: random.weighted(OPTION_SHARES.routeId),
  };
}

export function buildOf(game: Game, seat: number, pick: Pick): Build {
  const menu = MENUS[pick.index]!;
  const options = optionsOf(game, seat, pick);
  const build = {
    traits: menu.traits[options.traits]!,
    tacticalSkill: menu.tacticalSkill[options.tacticalSkill]!,
    skillOrder: menu.skillOrder[options.skillOrder]!,
    firstItems: menu.firstItems[options.firstItems]!,
    routeId: menu.routeId[options.routeId]!,
  };
  if (game.mode.word !== 'cobalt') return build;
  const infusions = new Random(mix(game.seed, 6000 + seat)).shuffle([...INFUSIONS]).slice(0, 3);
  return {
    ...build,
    traits: [build.traits[0]!, ...infusions.map(({ code }) => code)],
    tacticalSkill: COBALT_TACTICAL_SKILLS[options.tacticalSkill]!.group,
    routeId: 0,
  };
}

/** The first items, more of them upgraded the longer the player lasted. A leaver has only three. */
export function finalItemsOf(
  game: Game,
  seat: number,
  { index, weapon }: Pick,
  { firstItems }: Build,
  placement: number,
): Item[] {
  const random = new Random(mix(game.seed, 5000 + seat));
  const upgradeChance = 0.85 * shareSurvived(game, placement) ** 3.5;
  return firstItems.slice(0, seat === game.leaverSeat ? 3 : 5).map((first, slot) => {
    const series = seriesInSlot(slot, weapon.mastery);
    if (!random.chance(upgradeChance)) return series.find(({ code }) => code === first)!;
    const mythic = series[MYTHIC]!;
    const mythicChance = mythic !== WINNERS_ITEM ? upgradeChance / 8 : placement === 1 ? 0.6 : 0;
    if (random.chance(mythicChance)) return mythic;
    const usual = mix(index, slot) % 3;
    return series[FIRST_LEGEND + (random.chance(0.6) ? usual : random.below(3))]!;
  });
}
