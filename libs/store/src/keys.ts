/** May be deleted at any moment. Every key here has a TTL, so that Redis can evict it. */
export const CACHE_PREFIX = 'restat:cache:';

/** Work, and games that Postgres does not have yet. */
export const QUEUE_PREFIX = 'restat:queue:';

export const CACHE_TTL_SECONDS = 24 * 60 * 60;

export const keys = {
  games: (playerId: number): string => `${CACHE_PREFIX}games:${playerId}`,
  fill: (nonce: string): string => `${CACHE_PREFIX}fill:${nonce}`,
  nickname: (nickname: string): string => `${CACHE_PREFIX}nickname:${nickname}`,
  pending: `${QUEUE_PREFIX}pending`,
  /** `<gameId>:<playerId>` of every pending row, so that a game page finds it before the flush. */
  pendingGames: `${QUEUE_PREFIX}pending-games`,
  source: `${QUEUE_PREFIX}source`,
  events: 'restat:events',
};
