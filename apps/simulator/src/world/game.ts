import type { Random } from '../random.ts';
import type { ROW_KEYS } from '../rows/row-keys.ts';
import type { Account, Person } from './account.ts';
import type { Balance } from './balance.ts';
import { nicknameAt, PLAIN_NICKNAMES } from './nicknames.ts';
import { DAY_MS } from './seasons.ts';
import type { Server } from './servers.ts';

export const RETENTION_MS = 90 * DAY_MS;

export interface Mode {
  word: 'normal' | 'ranked' | 'cobalt' | 'union' | 'loneWolf' | 'rumble' | 'unknown';
  matchingMode: number;
  teamSize: number;
  teams: number;
}

export const MODES = {
  normal: { word: 'normal', matchingMode: 2, teamSize: 3, teams: 8 },
  ranked: { word: 'ranked', matchingMode: 3, teamSize: 3, teams: 8 },
  cobalt: { word: 'cobalt', matchingMode: 6, teamSize: 4, teams: 2 },
  union: { word: 'union', matchingMode: 8, teamSize: 3, teams: 8 },
  loneWolf: { word: 'loneWolf', matchingMode: 9, teamSize: 1, teams: 15 },
  rumble: { word: 'rumble', matchingMode: 13, teamSize: 3, teams: 5 },
} as const satisfies Record<string, Mode>;

/** What a test has arranged for a game. Its player is in seat 0. */
export interface Script {
  late?: boolean;
  inProgress?: boolean;
  gambit?: boolean;
  row?: { [Key in keyof typeof ROW_KEYS]?: unknown };
  /** Seats whose rows are gone before their time. */
  expiredSeats?: number[];
}

/**
 * The little that is stored of a game; the rest follows from `seed`. Seats are numbered team by
 * team, and bots fill the last ones.
 */
export interface Game {
  id: number;
  seed: number;
  mode: Mode;
  startMs: number;
  lengthSeconds: number;
  /** By seat. An empty seat holds a stranger. */
  accounts: (Account | undefined)[];
  /** By seat, in a game of the crowd. Other strangers play one game only. */
  strangers?: Person[];
  server: Server;
  /** By team, the size of the party in its first seats. Everyone else queued alone. */
  parties: number[];
  /** Without it, placements are pure chance. */
  balance?: Balance;
  /** RP before and after, two entries a seat, in a ranked game. */
  rp?: number[];
  bots: number;
  botsHaveRows: boolean;
  /** -1 when nobody gave up. */
  leaverSeat: number;
  script?: Script;
}

/** The ids of a minute in the empty and demo worlds. Each league has first call on one. */
export const IDS_PER_MINUTE = 40;

export const ID_EPOCH_MS = Date.parse('2023-05-27T00:00:00Z');
export const MAX_SEATS = 24;

export function firstGameIdAt(timeMs: number): number {
  return Math.floor((timeMs - ID_EPOCH_MS) / 60_000) * IDS_PER_MINUTE;
}

export function seatCount({ teams, teamSize }: Mode): number {
  return teams * teamSize;
}

export function isBot(game: Game, seat: number): boolean {
  return seat >= seatCount(game.mode) - game.bots;
}

export function drawBotCount(random: Random, mode: Mode): number {
  const chance = mode === MODES.normal ? 0.25 : mode === MODES.ranked ? 0.04 : 0;
  return random.chance(chance) ? mode.teamSize * random.between(1, 2) : 0;
}

export function partySize({ mode, parties }: Game, seat: number): number {
  const size = parties[Math.floor(seat / mode.teamSize)] ?? 1;
  return seat % mode.teamSize < size ? size : 1;
}

export function personAt(game: Game, seat: number): Person {
  const known = game.accounts[seat] ?? game.strangers?.[seat];
  if (known) return known;
  const stranger = (game.id % 10_000_000) * MAX_SEATS + ((seat * 7) % MAX_SEATS);
  return { number: 10_000_000 + stranger, nickname: nicknameAt(PLAIN_NICKNAMES + stranger) };
}
