import type { Database } from '@restat/db';
import type { EndedSession } from './transitions.ts';

/** A session that was resumed is recorded again, with its later end. An erased player's is not recorded. */
export async function recordSession(
  db: Database,
  playerId: number,
  { id, startedAt, endedAt }: EndedSession,
): Promise<void> {
  const player = await db
    .selectFrom('players')
    .select('id')
    .where('id', '=', playerId)
    .executeTakeFirst();
  if (!player) return;
  await db
    .insertInto('live_sessions')
    .values({
      id,
      player_id: playerId,
      started_at: new Date(startedAt),
      ended_at: new Date(endedAt),
    })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ ended_at: new Date(endedAt) }))
    .execute();
}

/** Newest first. */
export async function recordedSessions(
  db: Database,
  playerId: number,
  limit: number,
): Promise<EndedSession[]> {
  const rows = await db
    .selectFrom('live_sessions')
    .selectAll()
    .where('player_id', '=', playerId)
    .orderBy('started_at', 'desc')
    .limit(limit)
    .execute();
  return rows.map((row) => ({
    id: row.id,
    startedAt: row.started_at.getTime(),
    endedAt: row.ended_at.getTime(),
  }));
}
