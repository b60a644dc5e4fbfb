/** A game that is known to exist, and when it started, in epoch milliseconds. */
export interface Mark {
  id: number;
  at: number;
}

/** What the census knows of where the game ids lie. */
export interface Survey {
  /** The oldest game found within CENSUS_DAYS. */
  oldest: Mark;
  /** A game just before it. Null if none was found, so that the ids seem to begin there. */
  beforeOldest: Mark | null;
  /** When those two were looked for. */
  searchedAt: number;
  /** Where the frontier was at the first start. */
  originId: number;
  /** The highest game that is old enough to be over. Every id up to it can be read. */
  frontier: Mark;
  /** A game just past it, still too young. Null while the ids stand still. */
  next: Mark | null;
  /** How often a game past the frontier was looked for in vain. */
  stalls: number;
}

declare module '@restat/db' {
  interface DocumentTypes {
    census: Survey;
  }
}
