import type { Account } from '../world/account.ts';
import { MODES, seatCount, type Game, type Mode, type Script } from '../world/game.ts';
import { placementOf, playOut } from '../world/play-out.ts';
import { settleRp } from '../world/rank-points.ts';
import { serverOf } from '../world/servers.ts';
import { shareSurvived } from '../world/survival.ts';
import type { World } from '../world/world.ts';

/** A word, or a `matchingMode` number, known or not. */
export type ModeChoice = keyof typeof MODES | number;

export interface GameOptions extends Omit<Script, 'expiredSeats'> {
  mode?: ModeChoice;
  placement?: number;
  leaver?: boolean;
  /** How many of the last seats hold bots. */
  bots?: number;
  botsHaveRows?: boolean;
}

/** Every scripted player lasts this long, so that games which end in order also start in order. */
export const SCRIPTED_DURATION_MS = 900_000;

/** Scripted players gain a little more than they lose. */
const SKILL_LEAD_RP = 200;

export function modeOf(choice: ModeChoice = 'normal'): Mode {
  if (typeof choice === 'string') return MODES[choice];
  if (choice === 4) return { ...MODES.cobalt, matchingMode: 4 };
  const known = Object.values(MODES).find(({ matchingMode }) => matchingMode === choice);
  return known ?? { ...MODES.normal, word: 'unknown', matchingMode: choice };
}

function placementRange(mode: Mode, options: GameOptions): [best: number, worst: number] {
  const { placement, inProgress, leaver } = options;
  const best = inProgress || leaver ? Math.min(3, mode.teams) : 1;
  if (placement === undefined) return [best, mode.teams];
  if (!Number.isInteger(placement) || placement < best || placement > mode.teams) {
    throw new RangeError(`The placement of this game must be from ${best} to ${mode.teams}`);
  }
  return [placement, placement];
}

/** Adds a game to the world. `accounts` is by seat, and the options are about the first. */
export function addScriptedGame(
  world: World,
  accounts: (Account | undefined)[],
  startMs: number,
  options: GameOptions,
): Game {
  const { late, inProgress, gambit, row, bots = 0 } = options;
  const mode = modeOf(options.mode);
  if (accounts.length + bots > seatCount(mode)) {
    throw new RangeError(`A ${mode.word} game has ${seatCount(mode)} seats`);
  }
  const [best, worst] = placementRange(mode, options);
  const game: Game = {
    id: world.drawGameId(startMs),
    seed: 0,
    mode,
    startMs: Math.floor(startMs / 1000) * 1000,
    lengthSeconds: 0,
    accounts: [...accounts],
    server: serverOf(accounts[0]!),
    parties: Array.from(
      { length: Math.ceil(accounts.length / mode.teamSize) },
      (_, team) =>
        accounts.slice(team * mode.teamSize, (team + 1) * mode.teamSize).filter(Boolean).length,
    ),
    bots,
    botsHaveRows: options.botsHaveRows ?? true,
    leaverSeat: options.leaver ? 0 : -1,
    script: { late, inProgress, gambit, row },
  };
  let placement: number;
  do {
    game.seed = world.drawSeed();
    placement = placementOf(game, playOut(game), 0);
  } while (placement < best || placement > worst);
  game.lengthSeconds = Math.round(SCRIPTED_DURATION_MS / 1000 / shareSurvived(game, placement));
  if (mode === MODES.ranked) settleRp(game, ({ rp }) => rp + SKILL_LEAD_RP);
  world.addScriptedGame(game);
  return game;
}
