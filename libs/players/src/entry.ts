import { type CompactGame, packGame, unpackGame } from '@restat/db';
import type { WireRow } from '@restat/eternal-return';
import type { Game } from '@restat/stats';
import type { PlayerState } from './player-state.ts';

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
  rows?: { game: Game; raw: string }[];
  unreadable?: UnreadableRow[];
}

interface Summary {
  patch: PlayerState;
  games: CompactGame[];
  unreadable: UnreadableRow[];
}

/** Starts each kept row in a body. JSON never holds this character. */
const ROW_MARK = '\x01';

export function encodeEntry({ patch, rows = [], unreadable = [] }: Entry): {
  summary: string;
  body: string;
} {
  const summary: Summary = { patch, games: rows.map(({ game }) => packGame(game)), unreadable };
  return {
    summary: JSON.stringify(summary),
    body: joinBody(rows),
  };
}

export function decodeSummary(text: string): Omit<Summary, 'games'> & { games: Game[] } {
  const summary = JSON.parse(text) as Summary;
  return { ...summary, games: summary.games.map(unpackGame) };
}

export function joinBody(rows: readonly { raw: string }[]): string {
  return rows.map(({ raw }) => ROW_MARK + raw).join('');
}

/** The kept row of each game of the summary. */
export function splitBody(body: Buffer): WireRow[] {
  const [, ...rows] = body.toString().split(ROW_MARK);
  return rows.map((row) => JSON.parse(row) as WireRow);
}
