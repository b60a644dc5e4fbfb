import { type Database, readDocument } from '@restat/db';
import { countRead } from '@restat/matches';
import { sql } from 'kysely';
import type { Mark, Survey } from './survey.ts';

/** Ids a millisecond, over all that the survey spans. */
export function idRate({ oldest, frontier }: Pick<Survey, 'oldest' | 'frontier'>): number {
  return Math.max(0, frontier.id - oldest.id) / Math.max(1, frontier.at - oldest.at);
}

/** About the first id given out at this time or later, from the known games on either side. */
export async function idAt(db: Database, survey: Survey, at: number): Promise<number> {
  const { rows } = await sql<{ game_id: number; started_at: Date }>`
    (select game_id, started_at from census_blocks where started_at < ${new Date(at)} order by started_at desc limit 1)
    union all
    (select game_id, started_at from census_blocks where started_at >= ${new Date(at)} order by started_at limit 1)
  `.execute(db);
  const { beforeOldest, oldest, frontier, next } = survey;
  const marks = [
    ...rows.map(({ game_id, started_at }): Mark => ({ id: game_id, at: started_at.getTime() })),
    ...[beforeOldest, oldest, frontier, next].filter((mark) => mark !== null),
  ].sort((a, b) => a.at - b.at);
  const before = marks.findLast((mark) => mark.at < at);
  const after = marks.find((mark) => mark.at >= at);

  if (before && after)
    return Math.ceil(
      before.id + ((after.id - before.id) * (at - before.at)) / (after.at - before.at),
    );
  if (after && !beforeOldest) return Math.min(after.id, oldest.id);
  const nearest = before ?? after ?? frontier;
  return Math.max(1, Math.ceil(nearest.id + (at - nearest.at) * idRate(survey)));
}

/** The share of a period's game ids that the census has read, from 0 to 1. Null if it cannot tell. */
export async function censusShare(
  db: Database,
  { from, to }: { from: Date; to: Date },
): Promise<number | null> {
  const survey = await readDocument(db, 'census');
  if (!survey) return null;
  const firstId = await idAt(db, survey, from.getTime());
  const endId = await idAt(db, survey, Math.min(to.getTime(), Date.now()));
  if (endId <= firstId) return null;
  return (await countRead(db, [firstId, endId - 1])) / (endId - firstId);
}

/** The latest of the site's games, however it came. */
export async function latestGameId(db: Database): Promise<number | null> {
  const row = await db
    .selectFrom('participants')
    .select('game_id')
    .where('started_at', '<=', new Date())
    .orderBy('started_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row?.game_id ?? null;
}
