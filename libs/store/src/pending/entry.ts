import type { Game } from '@restat/stats';
import { type CompactGame, packGame, unpackGame } from '../cache/compact-game.ts';
import type { PlayerState } from '../players/player-state.ts';

export interface UnreadableRow {
  /** Negative when even the id could not be read. */
  gameId: number;
  reason: string;
  raw: string;
}

/**
 * What one fetched page adds to a player, committed as a whole. It stands alone: its coverage
 * leaves out every game that it does not carry, so losing another entry never hides a hole.
 */
export interface Entry {
  patch: PlayerState;
  rows?: { game: Game; raw: Buffer }[];
  unreadable?: UnreadableRow[];
}

interface Summary {
  patch: PlayerState;
  games: CompactGame[];
  unreadable: UnreadableRow[];
}

/**
 * Starts each raw row in a body. JSON never holds this byte, and it is also the version byte of
 * binary jsonb, so that a slice of the body goes to Postgres without being decoded.
 */
const ROW_MARK = Buffer.of(1);

export function encodeEntry({ patch, rows = [], unreadable = [] }: Entry): {
  summary: string;
  body: Buffer;
} {
  const summary: Summary = { patch, games: rows.map(({ game }) => packGame(game)), unreadable };
  return {
    summary: JSON.stringify(summary),
    body: Buffer.concat(rows.flatMap(({ raw }) => [ROW_MARK, raw])),
  };
}

export function decodeSummary(text: string): Omit<Summary, 'games'> & { games: Game[] } {
  const summary = JSON.parse(text) as Summary;
  return { ...summary, games: summary.games.map(unpackGame) };
}

/** One binary jsonb value for each game of the summary. */
export function splitBody(body: Buffer): Buffer[] {
  const rows: Buffer[] = [];
  for (let start = 0; start < body.length;) {
    const next = body.indexOf(ROW_MARK, start + 1);
    const end = next === -1 ? body.length : next;
    rows.push(body.subarray(start, end));
    start = end;
  }
  return rows;
}

export function rawText(raw: Buffer | string): string {
  return typeof raw === 'string' ? raw : raw.toString('utf8', ROW_MARK.length);
}
