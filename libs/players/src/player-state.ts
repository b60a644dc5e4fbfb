import { endedAtMs, type Game, isFuture, points, type Range, subtract, union } from '@restat/stats';

/**
 * What we know of a player besides their games. Changes are patches that merge in any order, any
 * number of times, because SPOP hands them to Postgres in no order. Times are epoch milliseconds.
 */
export interface PlayerState {
  token?: { at: number; value: string };
  userCode?: string;
  /** The latest renewal. `ids` are those of the newest page ever seen, newest first. */
  renewal?: { at: number; ids: number[]; newGames: number; noRecentGames: boolean };
  /** The game ids among which every game of the player is stored or set aside. */
  coverage?: Range[];
  /** The ids of rows that were set aside. */
  skipped?: Range[];
  /** Periods whose games the API dropped before we could fetch them. */
  blindSpots?: Range[];
  lastRanked?: { gameId: number; seasonId: number; rp: number };
  /** The ladder's answer, asked for when `afterGameId` was the newest ranked game. */
  rank?: {
    at: number;
    afterGameId: number;
    seasonId: number;
    /** `serverRank` is missing while the player is not on their server's board. */
    ladder: { rank: number; serverRank?: number; serverCode?: number; rp: number } | null;
    unanswered?: boolean;
  };
  /** By season id. */
  seasons?: Record<number, SeasonResult>;
  /** When `seasons` was last brought up to date, and the season of `lastRanked` at that time. */
  seasonsChecked?: { at: number; seasonId?: number };
  lastGameAt?: number;
  viewedAt?: number;
  /** When looking the nickname up again last led to no list of games. */
  missedAt?: number;
}

/** What the game said of a player's ranked season. Without `rp`, they did not play in it. */
export interface SeasonResult {
  at: number;
  /** Asked for after the season had ended, so it is never asked for again. */
  final: boolean;
  rp?: number;
  rank?: number;
  serverRank?: number;
  rankedPlayers?: number;
}

export interface Player {
  id: number;
  nickname: string;
  /** False once the nickname belongs to someone else. */
  current: boolean;
  state: PlayerState;
}

export function mergeStates(a: PlayerState, b: PlayerState): PlayerState {
  const newer = <T extends { at: number }>(x: T, y: T): T => (y.at >= x.at ? y : x);
  return {
    token: either(a.token, b.token, newer),
    userCode: a.userCode ?? b.userCode,
    renewal: either(a.renewal, b.renewal, (x, y) => ({
      // An import adds to the count of the renewal that it follows.
      ...(x.at === y.at && x.newGames > y.newGames ? x : newer(x, y)),
      ids: laterPage(x.ids, y.ids),
    })),
    coverage: either(a.coverage, b.coverage, union),
    skipped: either(a.skipped, b.skipped, union),
    blindSpots: either(a.blindSpots, b.blindSpots, union),
    lastRanked: either(a.lastRanked, b.lastRanked, (x, y) => (y.gameId >= x.gameId ? y : x)),
    rank: either(a.rank, b.rank, newer),
    seasons: either(a.seasons, b.seasons, mergeSeasons),
    seasonsChecked: either(a.seasonsChecked, b.seasonsChecked, newer),
    lastGameAt: either(unlessFuture(a.lastGameAt), unlessFuture(b.lastGameAt), Math.max),
    viewedAt: either(a.viewedAt, b.viewedAt, Math.max),
    missedAt: either(a.missedAt, b.missedAt, Math.max),
  } satisfies Record<keyof PlayerState, unknown>;
}

/** A wrong time would otherwise outrank every later game's. */
function unlessFuture(at: number | undefined): number | undefined {
  return at !== undefined && isFuture(at) ? undefined : at;
}

function mergeSeasons(
  a: Record<number, SeasonResult>,
  b: Record<number, SeasonResult>,
): Record<number, SeasonResult> {
  const newerInA = Object.entries(a).filter(([id, { at }]) => at > (b[Number(id)]?.at ?? -1));
  return { ...b, ...Object.fromEntries(newerInA) };
}

/** By content, not by time: a worker that was frozen saves an old page after a newer one. */
function laterPage(a: number[], b: number[]): number[] {
  const order =
    (a[0] ?? 0) - (b[0] ?? 0) || (a.at(-1) ?? 0) - (b.at(-1) ?? 0) || a.length - b.length;
  return order > 0 ? a : b;
}

function either<T>(a: T | undefined, b: T | undefined, both: (a: T, b: T) => T): T | undefined {
  return a === undefined ? b : b === undefined ? a : both(a, b);
}

/** What a game says about its player. */
export function gamePatch(game: Game): PlayerState {
  const { gameId, seasonId, rpAfter: rp } = game;
  return {
    lastGameAt: endedAtMs(game),
    lastRanked: rp === null ? undefined : { gameId, seasonId, rp },
  };
}

/** The highest game id that may be missing from the history, or null if the history is complete. */
export function highestGap({ renewal, coverage = [] }: PlayerState): number | null {
  if (!renewal?.ids.length) return null;
  const needed = union([[0, Math.min(...renewal.ids)]], points(renewal.ids));
  return subtract(needed, coverage).at(-1)?.[1] ?? null;
}

/** Whether the last we heard is that the player's games cannot be listed. */
export function isUnlisted({ renewal, missedAt = 0 }: PlayerState): boolean {
  return !renewal || renewal.noRecentGames || missedAt > renewal.at;
}

export function isImporting(state: PlayerState): boolean {
  return !isUnlisted(state) && highestGap(state) !== null;
}
