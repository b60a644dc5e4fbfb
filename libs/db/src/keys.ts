import { sha256 } from './identity-hashes.ts';

/** May be deleted at any moment. Every key here has a TTL, so that Redis can evict it. */
export const CACHE_PREFIX = 'restat:cache:';

/** Work, and games that Postgres does not have yet. */
export const QUEUE_PREFIX = 'restat:queue:';

export const CACHE_TTL_SECONDS = 24 * 60 * 60;

export const keys = {
  games: (playerId: number): string => `${CACHE_PREFIX}games:${playerId}`,
  /** Hashed, so that an erasure has no such key to find. */
  nickname: (nickname: string): string => `${CACHE_PREFIX}nickname:${sha256(nickname)}`,
  pending: `${QUEUE_PREFIX}pending`,
  /** `<gameId>:<playerId>` of every pending row of a list, so that a game page finds it before the flush. */
  pendingGames: `${QUEUE_PREFIX}pending-games`,
  /** The game ids of pending lobbies, so that a profile finds their teammates before the flush. */
  pendingLobbies: `${QUEUE_PREFIX}pending-lobbies`,
  source: `${QUEUE_PREFIX}source`,
  events: 'restat:events',
};
