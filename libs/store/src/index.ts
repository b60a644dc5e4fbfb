export * from './cache/clear-cache.ts';
export {
  cachedPlayer,
  cachedVersion,
  type History,
  type LoadedPlayer,
  type Writer,
} from './cache/games-hash.ts';
export * from './documents/documents.ts';
export { saveLeaderboard } from './documents/leaderboard.ts';
export * from './games/character-totals.ts';
export {
  loadRoster,
  type Participant,
  recordedParticipants,
  type Roster,
  saveRoster,
  saveRosterMiss,
} from './games/roster.ts';
export * from './guards.ts';
export { CACHE_PREFIX, QUEUE_PREFIX } from './keys.ts';
export * from './open-store.ts';
export * from './outage.ts';
export type { Entry, UnreadableRow } from './pending/entry.ts';
export * from './pending/flush.ts';
export { saveEntry } from './pending/save-entry.ts';
export { listSetAside, retrySetAside } from './pending/set-aside.ts';
export * from './players/claim-nickname.ts';
export * from './players/erase-player.ts';
export { AmbiguousNickname } from './players/erasure-target.ts';
export * from './players/load-player.ts';
export { sha256 } from './players/nickname-keys.ts';
export * from './players/player-state.ts';
export * from './players/ranges.ts';
export * from './players/recorded.ts';
export * from './players/search-players.ts';
export * from './postgres/database.ts';
export * from './postgres/migrate.ts';
export * from './store.ts';
