import { type Database, readDocument, type Store, writeDocument } from '@restat/db';
import { UpstreamError } from '@restat/eternal-return';
import { DAY_MS, type Season, seasonAt } from '@restat/stats';
import { type Duty, IDLE, jobId, type Services, type Work } from '@restat/work';
import { sql } from 'kysely';

const NEWEST_ROWS = 500;

/** A season's id is at most this far past the last one's. Any further, and the row is absurd. */
const MOST_IDS_AHEAD = 4;

/** One game may be a fault of the game's API, so alone it only makes us fetch the table. */
const CONVINCING_GAMES = 2;

export async function fetchSeasons({ store, api }: Work): Promise<Season[]> {
  let seasons = await api.seasons();
  if (!seasons?.length) throw new UpstreamError('down', 'the season table is empty');
  const begun = seasonAt((await readDocument(store.db, 'seasons')) ?? [], new Date().toISOString());
  if (begun?.provisional) seasons = withBegunSeason(seasons, begun.id, begun.startsAt);
  await saveSeasons(store, seasons);
  return seasons;
}

async function saveSeasons(store: Store, seasons: Season[]): Promise<void> {
  await writeDocument(store.db, 'seasons', seasons);
  await store.events.publish({ documents: true });
}

/** The table as it must be, given that games of a season have been played since `startsAt`. */
export function withBegunSeason(table: Season[], id: number, startsAt: string): Season[] {
  const current = seasonAt(table, new Date().toISOString());
  if (!current || current.id >= id) return table;
  // Each season has had an odd id, and its pre-season the one before.
  const listed = table.find((season) => season.id === id) ?? {
    id,
    number: current.number + Math.floor(id / 2) - Math.floor(current.id / 2),
    preseason: id % 2 === 0,
    endsAt: new Date(Date.parse(startsAt) + 91 * DAY_MS).toISOString(),
  };
  // Seasons follow one another by their start, so none that comes before it may start later.
  const others = table
    .filter((season) => season.id !== id)
    .map((season) =>
      season.id < id && season.startsAt > startsAt ? { ...season, startsAt } : season,
    );
  return [...others, { ...listed, startsAt, provisional: true }].sort((a, b) => a.id - b.id);
}

/** Notices a new season by its games, since the table is fetched rarely and can lag behind them. */
export function newSeasonDuty({ store, queue, config }: Services): Duty {
  let askedForId = 0;
  return {
    everyMs: 2000,
    async step() {
      if (!config.PERIODIC_RENEWAL) return { state: 'paused', reason: 'PERIODIC_RENEWAL is off.' };
      const table = (await readDocument(store.db, 'seasons')) ?? [];
      const current = seasonAt(table, new Date().toISOString());
      const seen = current && (await laterSeasonPlayed(store.db, current.id));
      if (!seen) return IDLE;
      if (seen.games >= CONVINCING_GAMES)
        await saveSeasons(store, withBegunSeason(table, seen.id, seen.since.toISOString()));
      else if (askedForId === seen.id) return IDLE;
      askedForId = seen.id;
      await queue.push(jobId('catalog'), { lane: 'import' });
      return { state: 'working', progressed: true };
    },
  };
}

async function laterSeasonPlayed(
  db: Database,
  currentId: number,
): Promise<{ id: number; games: number; since: Date } | undefined> {
  const { rows } = await sql<{ id: number; games: number; since: Date }>`
    select season_id as id, count(distinct game_id) as games, min(started_at) as since
    from (
      select game_id, season_id, started_at from participants where started_at <= ${new Date()}
      order by started_at desc limit ${NEWEST_ROWS}
    ) as newest
    where season_id between ${currentId + 1} and ${currentId + MOST_IDS_AHEAD}
    group by season_id order by games desc limit 1
  `.execute(db);
  return rows[0];
}
