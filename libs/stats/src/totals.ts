import type { Game, Mode } from './game.ts';

export interface Totals {
  games: number;
  wins: number;
  kills: number;
  deaths: number;
  assists: number;
  teamKills: number;
  damage: number;
  /** Null when no game had an RP change. */
  rpChange: number | null;
  /** The games behind `top3` and `averagePlacement`. */
  placedGames: number;
  top3: number | null;
  averagePlacement: number | null;
}

/** Modes whose placements mean the same. Cobalt's are a win or a loss; an unknown mode's are unknown. */
const PLACEMENT_FAMILIES: readonly (readonly Mode[])[] = [
  ['ranked', 'normal'],
  ['loneWolf'],
  ['rumble'],
];

/** Of the given modes, those whose placements are counted: one family, squads first. */
export function placementModes(modes: readonly Mode[]): Mode[] {
  const families = PLACEMENT_FAMILIES.map((family) =>
    family.filter((mode) => modes.includes(mode)),
  );
  return families.find((family) => family.length > 0) ?? [];
}

export function totalsOf(games: readonly Game[], placed: readonly Mode[]): Totals {
  const sums = {
    wins: 0,
    kills: 0,
    deaths: 0,
    assists: 0,
    teamKills: 0,
    damage: 0,
    placedGames: 0,
  };
  let rpChange: number | null = null;
  let top3 = 0;
  let placementSum = 0;
  for (const game of games) {
    sums.wins += Number(game.won);
    sums.kills += game.kills;
    sums.deaths += game.deaths;
    sums.assists += game.assists;
    sums.teamKills += game.teamKills;
    sums.damage += game.damage;
    if (game.rpChange !== null) rpChange = (rpChange ?? 0) + game.rpChange;
    if (placed.includes(game.mode)) {
      sums.placedGames += 1;
      top3 += Number(game.placement <= 3);
      placementSum += game.placement;
    }
  }
  return {
    games: games.length,
    ...sums,
    rpChange,
    top3: sums.placedGames ? top3 : null,
    averagePlacement: sums.placedGames ? placementSum / sums.placedGames : null,
  };
}
