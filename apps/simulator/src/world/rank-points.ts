import type { Game } from './game.ts';
import { placementOf, teamOf, type Outcome } from './play-out.ts';

const TIER_FLOORS = [600, 1400, 2400, 3600, 5000, 6400, 7600];
const TIER_STEP_RP = 50;
const LEAVER_PENALTY_RP = 30;
const PLACEMENT_POINTS = [40, 25, 18, 10, 5, 2, 0, 0];
const MEAN_POINTS = 24;

function entryCost(rp: number): number {
  return Math.min(60, Math.round(rp / 130));
}

/** 50 for crossing into a higher tier, and -50 for dropping out of one. */
function tierStep(before: number, after: number): number {
  for (const floor of TIER_FLOORS) {
    if (before < floor !== after < floor) return after > before ? TIER_STEP_RP : -TIER_STEP_RP;
  }
  return 0;
}

/** A seat's RP after a ranked game. Gains are scaled so that players drift towards `skillRp`. */
export function rpAfter(
  game: Game,
  outcome: Outcome,
  seat: number,
  before: number,
  skillRp: number,
): number {
  const points =
    PLACEMENT_POINTS[placementOf(game, outcome, seat) - 1]! +
    2 * outcome.teamKills[teamOf(game, seat)]!;
  const meanGain = Math.max(4, entryCost(before) + (skillRp - before) / 40);
  const gain =
    seat === game.leaverSeat ? -LEAVER_PENALTY_RP : Math.round((points * meanGain) / MEAN_POINTS);
  const after = before + (gain - entryCost(before)) * (game.script?.gambit ? 2 : 1);
  return Math.max(0, after + tierStep(before, after));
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

/** Itemises a seat's change of RP. Strangers and bots stand where the first seat does. */
export function rpAccountOf(game: Game, outcome: Outcome, seat: number): RpAccount | undefined {
  if (!game.rp) return undefined;
  const before = game.rp[2 * seat] ?? game.rp[0]! + seat * 11;
  const after = game.rp[2 * seat + 1] ?? rpAfter(game, outcome, seat, before, before);
  const step = tierStep(before, after);
  const change = Math.trunc((after - before - step) / (game.script?.gambit ? 2 : 1));
  const gainInGame = Math.max(0, change + entryCost(before));
  const promotion = Math.max(0, step);
  return { before, after, promotion, gainInGame, entryCost: change - gainInGame };
}
