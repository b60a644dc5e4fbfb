import type { BoardEntry, StoredLeaderboard } from '@restat/db';
import { HOUR_MS, seasonAt } from '@restat/stats';
import type { Api } from '../api.ts';

/** An empty board may have been the game's maintenance. */
const EMPTY_KEPT_MS = HOUR_MS;

export interface Board {
  seasonId: number | null;
  /** All of that season's boards. */
  stored: StoredLeaderboard | undefined;
  /** Changes with `stored`. */
  version: string | undefined;
  players: BoardEntry[];
  rps: number[];
  /** It was fetched after its season's end. */
  final: boolean;
  /** Its season is over, and the game may know more than is stored. */
  renewable: boolean;
}

/** The world's board or a server's, of a season or else of the newest one that has a board. */
export function boardOf(
  { documents, standings }: Api,
  { season: asked, server }: { season?: number; server?: number },
): Board {
  const newestId = documents.get('leaderboard')?.seasonId;
  const seasonId = asked ?? newestId ?? null;
  const past = `leaderboard:${seasonId ?? 0}` as const;
  const name = seasonId === newestId && !documents.get(past) ? 'leaderboard' : past;
  const stored = documents.get(name);
  const board =
    server === undefined ? stored : stored?.servers?.find(({ code }) => code === server);
  const players = board?.players ?? [];
  const rps = board?.rps ?? players.map(({ rp }) => rp);

  const seasons = documents.get('seasons') ?? [];
  const season = seasons.find(({ id, preseason }) => id === seasonId && !preseason);
  const over = season !== undefined && season.id < (standings.currentSeasonId ?? 0);
  const fetchedAt = stored?.refreshedAt ?? '';
  const final = over && season.id < (seasonAt(seasons, fetchedAt)?.id ?? 0);
  const doubtful = rps.length === 0 && Date.now() - Date.parse(fetchedAt) > EMPTY_KEPT_MS;
  return {
    seasonId,
    stored,
    version: documents.version(name),
    players,
    rps,
    final,
    renewable: over && (!final || doubtful),
  };
}
