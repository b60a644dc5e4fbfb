import { fetchSeasons } from '@restat/catalog';
import { type LeaderboardName, readDocument, type StoredLeaderboard } from '@restat/db';
import type { LadderEntry } from '@restat/eternal-return';
import { recordedOwnerId } from '@restat/players';
import { seasonAt, SERVER_CODES } from '@restat/stats';
import { jobId, type Work } from '@restat/work';
import { saveLeaderboard } from './stored-boards.ts';

/** The newest season's boards. */
export async function refreshLeaderboard(work: Work): Promise<void> {
  const { store, api, queue, config } = work;
  const seasons = (await readDocument(store.db, 'seasons')) ?? (await fetchSeasons(work));
  const season = seasonAt(seasons, new Date().toISOString());
  if (!season) return;
  let [seasonId, world] = [season.id, await api.ladder(season.id)];
  if (world.length === 0) {
    // A pre-season has no board, and a season's first hours none yet: the last one is the answer.
    const last = seasons
      .filter(({ id, preseason }) => id < season.id && !preseason)
      .sort((a, b) => a.id - b.id)
      .at(-1);
    const stored = await readDocument(store.db, 'leaderboard');
    const isFinal = stored?.players.length && stored.refreshedAt > season.startsAt;
    if (!last || isFinal) return;
    [seasonId, world] = [last.id, await api.ladder(last.id)];
    if (world.length === 0) return;
  }
  const { players } = await saveWithServers(work, 'leaderboard', seasonId, world);

  for (const { nickname } of players.slice(0, config.TRACK_TOP_PLAYERS)) {
    if ((await recordedOwnerId(store.db, nickname, true)) !== null) continue;
    await queue.push(jobId('lookup', nickname), { lane: 'import' });
  }
}

/** A finished season's boards. That the game has none is stored too, so as not to ask at each visit. */
export async function fetchPastLeaderboard(work: Work, seasonId: number): Promise<void> {
  const name = `leaderboard:${seasonId}` as const;
  const world = await work.api.ladder(seasonId);
  // Maintenance can make a board "not found" that was there before.
  if (world.length === 0 && (await readDocument(work.store.db, name))?.players.length) return;
  await saveWithServers(work, name, seasonId, world);
}

/** A call for each server. The top two tiers go by their boards. */
async function saveWithServers(
  { api, store }: Work,
  name: LeaderboardName,
  seasonId: number,
  players: LadderEntry[],
): Promise<StoredLeaderboard> {
  const servers = [];
  for (const code of players.length > 0 ? SERVER_CODES : [])
    servers.push({ code, players: await api.ladder(seasonId, code) });
  const saved = await saveLeaderboard(store.db, name, { seasonId, players, servers });
  await store.events.publish({ documents: true });
  return saved;
}
