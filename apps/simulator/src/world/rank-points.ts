import type { Account } from './account.ts';
import { type Game, isBot } from './game.ts';
import { placementOf, playOut, teamOf, type Outcome } from './play-out.ts';

const TIER_FLOORS = [600, 1400, 2400, 3600, 5000, 6400, 7600];
const TIER_STEP_RP = 50;
const PLACEMENT_POINTS = [40, 25, 18, 10, 5, 2, 0, 0];
const MEAN_POINTS = 24;

/** From Bronze to Meteorite: the cost in the lowest of four divisions, and its rise with each. */
const ENTRY_COSTS = [
  [10, 2],
  [18, 2],
  [28, 2],
  [36, 2],
  [45, 2],
  [53, 1],
] as const;
const MYTHRIL_COST = 58;

function entryCost(rp: number): number {
  const tier = TIER_FLOORS.findLastIndex((floor) => rp >= floor);
  if (tier < 0) return 0;
  const [floor = 0, ceiling] = TIER_FLOORS.slice(tier);
  if (ceiling === undefined) return MYTHRIL_COST + 2 * Math.floor((rp - floor) / 250);
  const [lowest, rise] = ENTRY_COSTS[tier]!;
  return lowest + rise * Math.floor((4 * (rp - floor)) / (ceiling - floor));
}

/** 50 for crossing into a higher tier, and -50 for dropping out of one. */
function tierStep(before: number, after: number): number {
  for (const floor of TIER_FLOORS) {
    if (before < floor !== after < floor) return after > before ? TIER_STEP_RP : -TIER_STEP_RP;
  }
  return 0;
}

function pointsOf(game: Game, outcome: Outcome, seat: number): number {
  const kills = outcome.teamKills[teamOf(game, seat)]!;
  return PLACEMENT_POINTS[placementOf(game, outcome, seat) - 1]! + 2 * kills;
}

/** RP earned by a player whose RP carries on, scaled so that they drift towards `skillRp`. */
function driftingGain(
  game: Game,
  outcome: Outcome,
  seat: number,
  before: number,
  skillRp: number,
): number {
  const meanGain = Math.max(4, entryCost(before) + (skillRp - before) / 40);
  return Math.round((pointsOf(game, outcome, seat) * meanGain) / MEAN_POINTS);
}

/** RP earned in the crowd. Each tier has its own mean, but a place is worth the same in all. */
export function crowdGain(game: Game, outcome: Outcome, seat: number, before: number): number {
  return Math.round(pointsOf(game, outcome, seat) * 2 + (before / 2000) ** 2);
}

/** A seat's RP after a ranked game. A leaver earns nothing, and pays double. */
export function rpAfter(game: Game, seat: number, before: number, earned: number): number {
  const gain = seat === game.leaverSeat ? -entryCost(before) : earned;
  const after = before + (gain - entryCost(before)) * (game.script?.gambit ? 2 : 1);
  return Math.max(0, after + tierStep(before, after));
}

/** Moves the RP of a ranked game's accounts, each towards the skill of its seat, and notes it in the game. */
export function settleRp(game: Game, skillOf: (account: Account, seat: number) => number): void {
  const outcome = playOut(game);
  const rp: number[] = (game.rp = []);
  game.accounts.forEach((account, seat) => {
    if (!account || isBot(game, seat)) return;
    rp[2 * seat] = account.rp;
    const earned = driftingGain(game, outcome, seat, account.rp, skillOf(account, seat));
    account.rp = rp[2 * seat + 1] = rpAfter(game, seat, account.rp, earned);
    account.ranked = true;
  });
}

export interface RpAccount {
  before: number;
  after: number;
  /** The part of the change that comes from crossing up into a tier. */
  promotion: number;
  gainInGame: number;
  /** Zero or negative. */
  entryCost: number;
}

/** Itemises a seat's change of RP. Those without RP of their own stand where the first seat does. */
export function rpAccountOf(game: Game, outcome: Outcome, seat: number): RpAccount | undefined {
  if (!game.rp) return undefined;
  const before = game.rp[2 * seat] ?? game.rp[0]! + seat * 11;
  const after =
    game.rp[2 * seat + 1] ??
    rpAfter(game, seat, before, driftingGain(game, outcome, seat, before, before));
  const step = tierStep(before, after);
  const change = Math.trunc((after - before - step) / (game.script?.gambit ? 2 : 1));
  const gainInGame = Math.max(0, change + entryCost(before));
  const promotion = Math.max(0, step);
  return { before, after, promotion, gainInGame, entryCost: change - gainInGame };
}
