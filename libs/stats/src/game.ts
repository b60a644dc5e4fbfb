import { DAY_MS, HOUR_MS } from './durations.ts';
import type { Statistics } from './statistics.ts';

export const MODES = [
  'ranked',
  'normal',
  'cobalt',
  'loneWolf',
  'rumble',
  'union',
  'unknown',
] as const;
export type Mode = (typeof MODES)[number];

/** Whether a mode is played without teammates. */
export function isSolo(mode: Mode): boolean {
  return mode === 'loneWolf';
}

export interface Item {
  /** 0 weapon, 1 chest, 2 head, 3 arm, 4 leg. */
  slot: number;
  code: number;
  /** 1 Common to 6 Mythic; 0 when the game did not say. */
  grade: number;
}

/** One player's part in one game. */
export interface Game extends Statistics {
  gameId: number;
  /** ISO 8601, UTC. */
  startedAt: string;
  /** Until this player's team was out. */
  durationSeconds: number;
  mode: Mode;
  /** 0 outside ranked. */
  seasonId: number;
  team: number;
  characterCode: number;
  characterLevel: number;
  /** A weapon mastery code, not an item. */
  weaponCode: number;
  /** In Cobalt, 1 is a win and 2 a loss. */
  placement: number;
  won: boolean;
  escaped: boolean;
  gaveUp: boolean;
  bot: boolean;
  rpChange: number | null;
  rpAfter: number | null;
  equipment: Item[];
  coreTrait: number | null;
  /** The tactical skill's group. */
  tacticalSkill: number | null;
}

/** No game lasts this long, so after it every player's row has been published. */
export const GAME_SETTLES_MS = HOUR_MS;

/** The game's API forgets a game after this long. */
export const RETENTION_MS = 90 * DAY_MS;

/** The moment for which a game counts: one played across midnight belongs to the day on which it ended. */
export function endedAtMs(game: Game): number {
  return Date.parse(game.startedAt) + Math.min(game.durationSeconds * 1000, GAME_SETTLES_MS);
}

/** Whether a time that the game gave is further ahead than two clocks can differ, and so is wrong. */
export function isFuture(atMs: number, now = Date.now()): boolean {
  return atMs > now + HOUR_MS;
}

/** The games of a day or a week that began at `fromMs` and is still going on. */
export function gamesEndedSince(games: readonly Game[], fromMs: number, now = Date.now()): Game[] {
  return games.filter((game) => endedAtMs(game) >= fromMs && !isFuture(endedAtMs(game), now));
}

/** Teammates share a game id and a team, so one person's row is told by more than those. */
export function isSameRow(a: Game, b: Game): boolean {
  return (
    a.gameId === b.gameId &&
    a.team === b.team &&
    a.characterCode === b.characterCode &&
    a.damage === b.damage
  );
}
