import type { Database, Store } from '@restat/db';
import {
  addArrival,
  type Arrival,
  erasePerson,
  isShown,
  markErased,
  type Match,
  matchOf,
  noRecords,
  readRecords,
  unscrubbedPeople,
} from '@restat/matches';
import { decodeSummary, pendingPlayerIds, splitBody } from '@restat/players';
import { sql } from 'kysely';
import { lobbyArrival, lobbyGroup } from './lobby-entry.ts';

/**
 * What Postgres has of a match plus what is pending, or null if that is nobody or only
 * the census's strangers. Without Redis, what is pending is left out.
 */
export async function loadMatch(store: Store, gameId: number): Promise<Match | null> {
  // Pending first: the other order would miss what the flush moves in between.
  const [arrivals, hidden] = await Promise.all([
    pendingArrivals(store, gameId).catch(() => []),
    unscrubbedPeople(store.db),
  ]);
  const records = await store.db
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute((trx) => readRecords(trx, [gameId]));
  await markErased(store.db, arrivals);
  const match = matchOf(gameId, records.get(gameId) ?? noRecords());
  for (const arrival of arrivals) addArrival(match, arrival);
  for (const person of hidden) erasePerson(match, person);
  return match.participants.length > 0 && isShown(match) ? match : null;
}

async function pendingArrivals(store: Store, gameId: number): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  const placeIn = (summary: string): number =>
    decodeSummary(summary).games.findIndex((game) => game.gameId === gameId);
  for (const playerId of await pendingPlayerIds(store, gameId)) {
    const [page] = await store.pending.find(String(playerId), (summary) => placeIn(summary) >= 0);
    if (!page) continue;
    const place = placeIn(page.summary);
    const game = decodeSummary(page.summary).games[place]!;
    arrivals.push({ gameId, playerId, rows: [{ game, row: splitBody(page.body)[place] ?? {} }] });
  }
  for (const { summary, body } of await store.pending.find(lobbyGroup(gameId), () => true))
    arrivals.push(lobbyArrival(summary, splitBody(body)).arrival);
  return arrivals;
}

/** Matches whose lobby was fetched while they were still being played. */
export async function unfinishedGameIds(db: Database): Promise<number[]> {
  const rows = await db
    .selectFrom('matches')
    .select('game_id')
    .where(sql<boolean>`fetched_at is not null and not final`)
    .execute();
  return rows.map(({ game_id }) => game_id);
}
