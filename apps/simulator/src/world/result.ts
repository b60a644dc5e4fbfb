import type { Pick } from '../catalog/picks.ts';
import { mix, Random } from '../random.ts';
import { pickOf } from './choices.ts';
import { personAt, seatCount, type Game } from './game.ts';
import { measuresOf, type Measures } from './measures.ts';
import { placementOf, teamOf, type Outcome } from './play-out.ts';
import { rpAccountOf, type RpAccount } from './rank-points.ts';
import { secondsSurvived, shareSurvived } from './survival.ts';

/** A seat, or what else can kill. */
export type Killer = number | 'wildAnimal' | 'restrictedArea';

/** One seat's game. */
export interface Result {
  pick: Pick;
  placement: number;
  won: boolean;
  gaveUp: boolean;
  escapeState: number;
  durationSeconds: number;
  /** How far the player got, from about 0.5 to 1; it scales levels. */
  progress: number;
  /** Seats. */
  victims: number[];
  killers: Killer[];
  /** The killers, and now and then someone whose knock-down the player survived. */
  downedBy: Killer[];
  teamKills: number;
  assists: number;
  measures: Measures;
  rp: RpAccount | undefined;
}

const UNRANKED_RP = 3000;

function escapeStateOf(game: Game, placement: number): number {
  if (game.mode.teamSize !== 3 || placement !== 3) return 0;
  return [3, 3, 3, 2, 1][game.seed % 20] ?? 0;
}

export function resultOf(game: Game, outcome: Outcome, seat: number): Result {
  const random = new Random(mix(game.seed, 2000 + seat));
  const victims: number[] = [];
  const killers: Killer[] = [];
  for (let index = 0; index < outcome.deaths.length; index += 2) {
    const victim = outcome.deaths[index]!;
    const killer = outcome.deaths[index + 1]!;
    if (victim === seat) killers.push(killer);
    if (killer === seat) victims.push(victim);
  }
  const placement = placementOf(game, outcome, seat);
  const teamKills = outcome.teamKills[teamOf(game, seat)]!;
  const assists = Math.round((teamKills - victims.length) * (0.5 + random.fraction() / 2));
  const cobalt = game.mode.word === 'cobalt';
  // A row names three killers at most.
  if (!cobalt && killers.length < 3 && random.chance(0.08)) {
    const mishap = random.chance(0.4) ? 'wildAnimal' : 'restrictedArea';
    killers.splice(random.between(0, killers.length), 0, mishap);
  }
  const wasSaved = game.mode.teamSize === 3 && mix(game.seed, 7000 + seat) % 7 === 0;
  const rival = (seat + game.mode.teamSize) % seatCount(game.mode);
  const pick = pickOf(game, seat);
  const rp = rpAccountOf(game, outcome, seat);
  const durationSeconds = secondsSurvived(game, placement);
  const performance = {
    personNumber: personAt(game, seat).number,
    pick,
    rp: rp?.before ?? UNRANKED_RP,
    minutes: durationSeconds / 60,
    takedowns: victims.length + assists,
  };
  const measures = measuresOf(performance, random);
  if (cobalt) measures.hunts = measures.monsterDamage = 0;
  return {
    pick,
    placement,
    won: placement === 1,
    gaveUp: seat === game.leaverSeat,
    escapeState: seat === game.leaverSeat ? 0 : escapeStateOf(game, placement),
    durationSeconds,
    progress: shareSurvived(game, placement),
    victims,
    killers,
    downedBy: wasSaved ? [rival, ...killers] : killers,
    teamKills,
    assists,
    measures,
    rp,
  };
}
