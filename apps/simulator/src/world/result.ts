import { mix, Random } from '../random.ts';
import { CHARACTERS, type Character, type WeaponType } from './catalog.ts';
import { personAt, type Game } from './game.ts';
import { placementOf, secondsSurvived, shareSurvived, teamOf, type Outcome } from './play-out.ts';
import { rpAccountOf, type RpAccount } from './rank-points.ts';

export interface Pick {
  character: Character;
  weapon: WeaponType;
}

/** One seat's game. */
export interface Result extends Pick {
  placement: number;
  won: boolean;
  gaveUp: boolean;
  escapeState: number;
  durationSeconds: number;
  /** How far the player got, from about 0.5 to 1; it scales levels and equipment. */
  progress: number;
  /** Seats. */
  victims: number[];
  killers: number[];
  teamKills: number;
  assists: number;
  hunts: number;
  damage: number;
  rp: RpAccount | undefined;
}

const FAVOURITE_ODDS = [0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4];

/** Mostly one of the person's few favourites; some characters are favoured more widely. */
export function pickOf(game: Game, seat: number): Pick {
  const draw = mix(game.seed, 1000 + seat);
  const favourite = FAVOURITE_ODDS[draw % (FAVOURITE_ODDS.length + 1)] ?? draw;
  const taste = new Random(mix(personAt(game, seat).number, favourite));
  const popularity = Math.floor(taste.fraction() ** 1.5 * CHARACTERS.length);
  const character = CHARACTERS[(popularity * 37) % CHARACTERS.length]!;
  return { character, weapon: taste.pick(character.weapons) };
}

function escapeStateOf(game: Game, placement: number): number {
  if (game.mode.teamSize !== 3 || placement !== 3) return 0;
  return [3, 3, 3, 2, 1][game.seed % 20] ?? 0;
}

export function resultOf(game: Game, outcome: Outcome, seat: number): Result {
  const random = new Random(mix(game.seed, 2000 + seat));
  const victims: number[] = [];
  const killers: number[] = [];
  for (let index = 0; index < outcome.deaths.length; index += 2) {
    const victim = outcome.deaths[index]!;
    const killer = outcome.deaths[index + 1]!;
    if (victim === seat) killers.push(killer);
    if (killer === seat) victims.push(victim);
  }
  const placement = placementOf(game, outcome, seat);
  const progress = shareSurvived(game, placement);
  const teamKills = outcome.teamKills[teamOf(game, seat)]!;
  const assists = Math.round((teamKills - victims.length) * (0.5 + random.fraction() / 2));
  const { character, weapon } = pickOf(game, seat);
  return {
    character,
    weapon,
    placement,
    won: placement === 1,
    gaveUp: seat === game.leaverSeat,
    escapeState: seat === game.leaverSeat ? 0 : escapeStateOf(game, placement),
    durationSeconds: secondsSurvived(game, placement),
    progress,
    victims,
    killers,
    teamKills,
    assists,
    hunts: game.mode.word === 'cobalt' ? 0 : Math.round(random.between(30, 80) * progress),
    damage: Math.round(
      random.between(3000, 11_000) * progress ** 2 + victims.length * 1700 + assists * 650,
    ),
    rp: rpAccountOf(game, outcome, seat),
  };
}
