export type { Manifest } from './backup/format.ts';
export { listLaterBackups } from './backup/later-erasures.ts';
export * from './backup/open-backup.ts';
export * from './backup/restore-backup.ts';
export * from './backup/write-backup.ts';
export * from './cache/clear-cache.ts';
export {
  cachedPlayer,
  cachedVersion,
  type History,
  type LoadedPlayer,
  type Writer,
} from './cache/games-hash.ts';
export * from './cache/kept-replies.ts';
export {
  blockOf,
  type Blocks,
  CENSUS_BLOCK_IDS,
  censusTotals,
  countRead,
  isRead,
  loadBlocks,
  UNREAD_BLOCK,
} from './census/blocks.ts';
export * from './census/disk.ts';
export * from './census/prune.ts';
export type * from './census/survey.ts';
export * from './census/timeline.ts';
export * from './documents/documents.ts';
export { saveLeaderboard } from './documents/leaderboard.ts';
export * from './documents/pictures.ts';
export * from './guards.ts';
export { CACHE_PREFIX, QUEUE_PREFIX } from './keys.ts';
export * from './matches/load-match.ts';
export * from './matches/load-rates.ts';
export * from './matches/match.ts';
export * from './matches/name-participants.ts';
export { loadTeammates } from './matches/teammates.ts';
export { markErased } from './matches/store-arrivals.ts';
export * from './open-store.ts';
export * from './outage.ts';
export type { Entry, UnreadableRow } from './pending/entry.ts';
export * from './pending/flush.ts';
export { type LobbyEntry, pendingLobbyIds, saveLobby } from './pending/lobby-entry.ts';
export * from './pending/retry-set-aside.ts';
export { saveEntry } from './pending/save-entry.ts';
export { countSetAside, listSetAside, skippedCount, standInId } from './pending/set-aside.ts';
export * from './players/claim-nickname.ts';
export * from './players/erase-player.ts';
export { AmbiguousNickname } from './players/erasure-target.ts';
export { type Holder, holdersOf } from './players/holders.ts';
export * from './players/load-player.ts';
export { foldNickname, nicknameHash, sha256 } from './players/nickname-keys.ts';
export * from './players/player-state.ts';
export * from './players/ranges.ts';
export * from './players/recorded.ts';
export * from './players/search-players.ts';
export * from './postgres/database.ts';
export { fromColumns, type GameColumns, toColumns } from './postgres/game-columns.ts';
export * from './postgres/migrate.ts';
export type { RebuildProgress } from './rebuild/progress.ts';
export * from './rebuild/rebuild.ts';
export {
  type DailyGames,
  type DailySums,
  loadCharacterSums,
  loadDailyGames,
  loadDailySums,
  loadPatchDays,
  type CharacterPick,
  type Scope,
} from './rollups/character-days.ts';
export * from './rollups/freeze-rollups.ts';
export * from './rollups/load-tallies.ts';
export { loadMains } from './rollups/load-mains.ts';
export { loadBestPlayers } from './rollups/player-picks.ts';
export * from './store.ts';
