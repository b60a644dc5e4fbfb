import type { Database } from '@restat/db';
import { freezeRollups } from '@restat/figures';
import { amongGames, changeMatches, type Match, withMatches } from '@restat/matches';
import { GAME_SETTLES_MS } from '@restat/stats';
import type { MatchToPrune, Rollup } from '@restat/work';
import { sql } from 'kysely';

/** A step holds up the flush, so it is short. It needs a few matches to tell a wrong start time. */
const MATCHES_A_STEP = { min: 20, max: 300 };

/**
 * About this many of the census's oldest matches, or one step's worth, oldest first. None if all are
 * of the last hour, whose rollups must stay open.
 */
export async function oldestMatches(db: Database, count: number): Promise<MatchToPrune[]> {
  const limit = Math.min(Math.max(count, MATCHES_A_STEP.min), MATCHES_A_STEP.max);
  const { rows: oldest } = await sql<MatchToPrune>`
    select game_id as "gameId", started_at as "startedAt" from (
      select game_id, started_at from matches,
        lateral (select min(started_at) as started_at from participants where game_id = matches.game_id) as first
      -- A match that claims to be of the future cannot go, and must not stand in the way of the rest.
      where census is not null and started_at < ${new Date()} order by game_id limit ${limit}
    ) as oldest order by started_at
  `.execute(db);
  // Not the latest of them, or one wrong start time would freeze every rollup before it.
  const last = oldest[Math.floor((oldest.length - 1) * 0.9)];
  const latest = Math.min(last?.startedAt.getTime() ?? 0, Date.now() - GAME_SETTLES_MS);
  return oldest.filter(({ startedAt }) => startedAt.getTime() <= latest);
}

/** Deletes what `oldestMatches` gave. Their rollups stay. */
export async function pruneCensus(
  db: Database,
  rollups: readonly Rollup[],
  matches: readonly MatchToPrune[],
): Promise<void> {
  await freezeRollups(db, new Date(matches.at(-1)!.startedAt.getTime() + 1));
  const gameIds = matches.map(({ gameId }) => gameId);
  await withMatches(db, (trx) => dropMatches(trx, rollups, gameIds));
}

async function dropMatches(
  trx: Database,
  rollups: readonly Rollup[],
  gameIds: number[],
): Promise<void> {
  const seats = await trx
    .selectFrom('player_seats')
    .select('game_id')
    .where(amongGames(gameIds))
    .execute();
  const shared = seats.map(({ game_id }) => game_id);
  await changeMatches(trx, rollups, shared, keepStoredTeams);
  await sql`
    with gone as (
      delete from matches where ${amongGames(gameIds)} and census is not null returning game_id
    )
    delete from participants where game_id in (select game_id from gone)
  `.execute(trx);
}

/** What is left is a match whose lobby has not been fetched, so opening its page fetches it. */
function keepStoredTeams(match: Match): void {
  // It may have been opened since it was chosen.
  if (!match.lobby?.census) return;
  const teams = match.participants.flatMap(({ game, playerIds }) =>
    playerIds.length > 0 ? game.team : [],
  );
  match.participants = match.participants.filter(({ game }) => teams.includes(game.team));
  match.lobby = null;
}
