import type { Database } from '@restat/db';
import { freezeRollups } from '@restat/figures';
import { amongGames, changeMatches, type Match, withMatches } from '@restat/matches';
import { GAME_SETTLES_MS } from '@restat/stats';
import type { Rollup } from '@restat/work';
import { sql } from 'kysely';

/** A step holds up the flush, so it is short. It needs a few matches to tell a wrong start time. */
const MATCHES_A_STEP = { min: 20, max: 300 };

/**
 * Deletes about this many of the census's oldest matches, or one step's worth. Their rollups stay.
 * Resolves to how many went: none if all are of the last hour, whose rollups must stay open.
 */
export async function pruneCensus(
  db: Database,
  rollups: readonly Rollup[],
  count: number,
): Promise<number> {
  const limit = Math.min(Math.max(count, MATCHES_A_STEP.min), MATCHES_A_STEP.max);
  const { rows: oldest } = await sql<{ game_id: number; started_at: Date }>`
    select * from (
      select game_id, started_at from matches,
        lateral (select min(started_at) as started_at from participants where game_id = matches.game_id) as first
      -- A match that claims to be of the future cannot go, and must not stand in the way of the rest.
      where census is not null and started_at < ${new Date()} order by game_id limit ${limit}
    ) as oldest order by started_at
  `.execute(db);
  // Not the latest of them, or one wrong start time would freeze every rollup before it.
  const last = oldest[Math.floor((oldest.length - 1) * 0.9)];
  if (!last) return 0;
  const before = new Date(Math.min(last.started_at.getTime() + 1, Date.now() - GAME_SETTLES_MS));
  const gameIds = oldest.flatMap(({ game_id, started_at }) => (started_at < before ? game_id : []));
  if (gameIds.length === 0) return 0;

  await freezeRollups(db, before);
  await withMatches(db, (trx) => dropMatches(trx, rollups, gameIds));
  return gameIds.length;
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
