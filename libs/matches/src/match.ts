import { type CensusNames, packGame } from '@restat/db';
import { readDetail, readStory, type WireRow } from '@restat/eternal-return';
import { type Detail, type Game, isSameRow, type Story } from '@restat/stats';

/** One person's part in a match. */
export interface Participant {
  game: Game;
  /** What is kept of the game's own row. Empty where 0.1.0 kept none, and after an erasure. */
  row: WireRow;
  /** As the lobby gave them. A row from a player's list has neither. */
  nickname: string | null;
  userCode: string | null;
  /** See `COHORTS`. The lobby's nickname decides it; until then, the stored player does. */
  cohort: number | null;
  /** Stays on the game's page without a name, and counts in no statistic. */
  erased: boolean;
  /** Whose history has it. Someone renamed without a user code is stored as two players. */
  playerIds: number[];
}

/** What the latest fetch of a whole match found. Times are epoch milliseconds. */
export interface Lobby {
  fetchedAt: number;
  /** No further row is expected. */
  final: boolean;
  /** How many people played, bots aside, if the game said. */
  people: number | null;
  /** Set while only the census has asked for it, which may therefore delete it. */
  census?: CensusNames;
}

export interface Match {
  gameId: number;
  /** Null while only stored players' own rows are known. */
  lobby: Lobby | null;
  /** When the game's API last answered that it does not have the match. */
  missedAt: number | null;
  /** In order of arrival, which is their seat. */
  participants: Participant[];
}

export type ArrivedRow = Pick<Participant, 'game' | 'row'> &
  Partial<Pick<Participant, 'nickname' | 'userCode' | 'cohort' | 'erased'>>;

/** News of one match: a row of a player's list, a fetch of its lobby, or a failed one. */
export interface Arrival {
  gameId: number;
  rows: ArrivedRow[];
  playerId?: number;
  lobby?: Lobby;
  missedAt?: number;
  /** The census fetched it, and has thereby read this id. */
  census?: CensusNames;
  /** Brings no rows: somebody has looked at the census's lobby, so it stays. */
  opened?: boolean;
}

export function emptyMatch(gameId: number): Match {
  return { gameId, lobby: null, missedAt: null, participants: [] };
}

/** Arrivals may be added in any order, and any number of times. A value that is there stays. */
export function addArrival(match: Match, arrival: Arrival): void {
  const { rows, playerId, lobby, missedAt, census, opened } = arrival;
  if (lobby) match.lobby = mergeLobbies(match.lobby, { ...lobby, census });
  if (opened && match.lobby?.census === 'named')
    match.lobby = { ...match.lobby, census: undefined };
  if (missedAt) match.missedAt = Math.max(missedAt, match.missedAt ?? 0);

  const found = findParticipants(match, rows, playerId);
  for (const arrived of rows) {
    const participant = found.get(arrived) ?? seat(match, arrived.game);
    if (playerId !== undefined && !participant.playerIds.includes(playerId))
      participant.playerIds.push(playerId);
    // A stored player may hold a barred name in another letter case.
    participant.erased =
      participant.playerIds.length === 0 && (participant.erased || arrived.erased === true);
    if (participant.erased) {
      eraseParticipant(participant);
      continue;
    }
    participant.row = isEmpty(participant.row)
      ? arrived.row
      : { ...arrived.row, ...participant.row };
    participant.nickname ??= arrived.nickname ?? null;
    participant.userCode ??= arrived.userCode ?? null;
    participant.cohort = arrived.cohort ?? participant.cohort;
  }
}

/** Prefers a fetch with names, then the later one. A lobby that anyone asked for is not the census's. */
function mergeLobbies(held: Lobby | null, arrived: Lobby): Lobby {
  if (!held) return arrived;
  if ((held.census === 'nameless') !== (arrived.census === 'nameless'))
    return held.census === 'nameless' ? arrived : held;
  const later = arrived.fetchedAt >= held.fetchedAt ? arrived : held;
  return { ...later, census: held.census && arrived.census };
}

/** Whether the site shows the match. One that the census found among strangers is only counted. */
export function isShown({ lobby, participants }: Match): boolean {
  return lobby?.census !== 'nameless' || participants.some(({ playerIds }) => playerIds.length > 0);
}

/** Its lobby as far as its page is concerned: a nameless one has yet to be fetched. */
export function namedLobby({ lobby }: Match): Lobby | null {
  return lobby?.census === 'nameless' ? null : lobby;
}

export function eraseParticipant(participant: Participant): void {
  Object.assign(participant, {
    erased: true,
    nickname: null,
    userCode: null,
    cohort: null,
    row: {},
  });
}

/** All that is read of a participant. */
export function describeParticipant({ game, row }: Participant): { game: Game } & Detail & Story {
  return { game, ...readDetail(row), ...readStory(row) };
}

/** Whether 0.1.0 stored someone's result without their row, which fetching the lobby brings. */
export function lacksRows({ participants }: Match): boolean {
  return participants.some(({ row, erased }) => !erased && isEmpty(row));
}

function isEmpty(row: WireRow): boolean {
  return !('gameId' in row);
}

function seat({ participants }: Match, game: Game): Participant {
  const participant = {
    game,
    row: {},
    nickname: null,
    userCode: null,
    cohort: null,
    erased: false,
    playerIds: [],
  };
  participants.push(participant);
  return participant;
}

/**
 * The participants whom these rows are about. The rows are all different people, however alike,
 * so equal rows are paired first, and then those that only look the same.
 */
function findParticipants(
  { participants }: Match,
  rows: readonly ArrivedRow[],
  playerId: number | undefined,
): Map<ArrivedRow, Participant> {
  const tests: ((participant: Participant, arrived: Game) => boolean)[] = [
    ({ playerIds }) => playerId !== undefined && playerIds.includes(playerId),
    ({ game }, arrived) =>
      isSameRow(game, arrived) && String(packGame(game)) === String(packGame(arrived)),
    ({ game, playerIds }, arrived) =>
      isSameRow(game, arrived) && (playerId === undefined || playerIds.length === 0),
  ];
  const found = new Map<ArrivedRow, Participant>();
  const free = [...participants];
  for (const test of tests) {
    for (const arrived of rows.filter((row) => !found.has(row))) {
      const index = free.findIndex((participant) => test(participant, arrived.game));
      if (index >= 0) found.set(arrived, free.splice(index, 1)[0]!);
    }
  }
  return found;
}
