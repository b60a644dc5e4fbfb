import type { Pick } from '../catalog/picks.ts';
import type { Wire } from '../wire.ts';
import type { Game } from './game.ts';
import type { Server } from './servers.ts';

/** Someone in a game: all that a row needs to know of them. */
export interface Person {
  /** The hidden account number. It also decides their favourite characters. */
  readonly number: number;
  nickname: string;
  /** By default one of the Asian servers. */
  server?: Server;
  /** RP a game above others of the same RP. */
  skill?: number;
  /** All that a one-trick plays. */
  onlyPick?: Pick;
  /** Oldest first; each was the name in games with an id below `untilGameId`. */
  formerNames?: { nickname: string; untilGameId: number }[];
}

export interface RecordedRow {
  gameId: number;
  wire: Wire;
}

export interface Account extends Person {
  /** By ascending id. */
  games: Game[];
  /** After every game in `games`, finished or not. */
  rp: number;
  /** Whether the player is on the current ladder. */
  ranked: boolean;
  /** Tokens of an earlier generation are refused. */
  tokenGeneration: number;
  deleted: boolean;
  /** The list reaches back only this far, when that is less than the retention. */
  listedMs?: number;
  /** The final RP of a finished season of which `games` has no ranked game. */
  pastRp?: (seasonId: number) => number | undefined;
  /** Brings `games` and `rp` up to the present, for a player who plays by themselves. */
  catchUp?: () => void;
  /** A replayed player's whole list, by descending id, and the tokens that their lookups give. */
  recording?: { rows: RecordedRow[]; tokens: string[]; lookups: number };
}

export function nicknameIn(person: Person, game: Game): string {
  const former = person.formerNames?.find(({ untilGameId }) => game.id < untilGameId);
  return (former ?? person).nickname;
}

export function addGame(account: Account, game: Game): void {
  account.games.splice(account.games.findLastIndex(({ id }) => id < game.id) + 1, 0, game);
}
