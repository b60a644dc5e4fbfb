/** What the real API is reported to do in more than one way, or only at times. */
export interface Behaviour {
  /** Rows of games that started at or after `userCodeSince` carry a `userCode`. */
  userCode: boolean;
  userCodeSince: Date;
  /** Rows of `/v1/games` carry the `userCode` too. */
  userCodeInLobbies: boolean;
  /** Ranked rows carry `mmrBefore` and `mmrAfter`, which not every key receives. */
  rpBeforeAndAfter: boolean;
  /** The `matchingMode` of Cobalt games. */
  cobaltMode: 6 | 4;
  fullLastPageHasNext: boolean;
  emptyLaterPage: 'notFound' | 'empty';
  /** The list keeps games from before a rename, each under the name of its time. */
  renameKeepsOldGames: boolean;
  tokenSurvivesRename: boolean;
  /** Every lookup of a player gives the same token. */
  stableTokens: boolean;
  /** The answer to a token whose nickname now belongs to another account. */
  takenNameAnswer: 'mismatch' | 'mismatchHttp403' | 'notFound';
  caseSensitiveLookup: boolean;
  lookupKey: 'userId' | 'uid';
  unauthorizedAsHttp401: boolean;
  throttleStatus: 429 | 403;
  retryAfterSeconds: number | null;
  /** Throttle and bad-key bodies have a `code` beside their `message`. */
  gatewayErrorsHaveCode: boolean;
  /** Every nickname lookup answers 404. */
  maintenance: boolean;
  maintenanceFailsRank: boolean;
  /** A player without ranked games shows the RP that they would start from, not 0. */
  unrankedHasRp: boolean;
  statsHaveNickname: boolean;
  /** Which row of the Season table has `isCurrent`. A pre-season has no leaderboard. */
  currentSeasonFlag: 'current' | 'previous' | 'preSeason';
  l10nLineEnd: '\r\n' | '\n';
  latencyMs: number;
  /** Compress replies for clients that accept gzip. */
  gzip: boolean;
}

export function defaultBehaviour(): Behaviour {
  return {
    userCode: true,
    userCodeSince: new Date('2026-11-26T12:00:00+09:00'),
    userCodeInLobbies: true,
    rpBeforeAndAfter: true,
    cobaltMode: 6,
    fullLastPageHasNext: false,
    emptyLaterPage: 'notFound',
    renameKeepsOldGames: false,
    tokenSurvivesRename: false,
    stableTokens: false,
    takenNameAnswer: 'mismatch',
    caseSensitiveLookup: false,
    lookupKey: 'userId',
    unauthorizedAsHttp401: false,
    throttleStatus: 429,
    retryAfterSeconds: null,
    gatewayErrorsHaveCode: false,
    maintenance: false,
    maintenanceFailsRank: true,
    unrankedHasRp: false,
    statsHaveNickname: false,
    currentSeasonFlag: 'current',
    l10nLineEnd: '\r\n',
    latencyMs: 0,
    gzip: false,
  };
}
