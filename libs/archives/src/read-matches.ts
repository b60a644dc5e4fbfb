import type { Database } from '@restat/db';
import {
  amongGames,
  erasePerson,
  matchOf,
  readRecords,
  unscrubbedPeople,
  valueAt,
} from '@restat/matches';
import { DAY_MS, dayOf, HOUR_MS } from '@restat/stats';
import { sql } from 'kysely';
import type { Rows } from './parquet/row-group.ts';

export interface Listed {
  gameId: number;
  /** False while only some of its rows are known, such as a stored player's own. */
  whole: boolean;
}

/** The first UTC day from this time on on which a stored match started. */
export async function nextDay(db: Database, from: Date | null): Promise<string | null> {
  const { rows } = await sql<{ at: Date | null }>`
    select min(started_at) as at from participants
    where started_at >= coalesce(${from}, '0001-01-01Z'::timestamptz) and started_at < '10000-01-01Z'
  `.execute(db);
  return rows[0]?.at ? dayOf(rows[0].at) : null;
}

/** A day's matches, perhaps of one patch. A match belongs to the day of its earliest row. */
export async function listMatches(db: Database, day: string, major?: number): Promise<Listed[]> {
  const listed: Listed[] = [];
  const dayStart = Date.parse(day);
  // An hour at a time, so that no query is long.
  for (let at = dayStart; at < dayStart + DAY_MS; at += HOUR_MS) {
    const [from, to] = [new Date(at), new Date(at + HOUR_MS)];
    const { rows } = await sql<Listed>`
      select game_id as "gameId", final or census is not null as whole
      from (
        select distinct game_id from participants where started_at >= ${from} and started_at < ${to}
          and ${major === undefined ? sql`true` : sql`patch_major = ${major}`}
      ) as started join matches using (game_id)
      where (select min(started_at) from participants where game_id = started.game_id) >= ${from}
      order by game_id
    `.execute(db);
    for (const row of rows) listed.push(row);
  }
  return listed;
}

export interface Stored {
  game_id: number;
  /** This and `archive` are JSON. As objects they take many times the room, so they are parsed last. */
  keys: string;
  archive: string;
  /** Of those who have not been erased. */
  seats: number[];
  started_at: Date;
  game_mode: string;
  whole_match: boolean;
}

/** The columns that a file has besides the game's own, which are in camel case. */
const OWN_COLUMNS = ['started_at', 'game_mode', 'whole_match'] as const;

export function readMatches(db: Database, gameIds: number[]): Promise<Stored[]> {
  return db
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (trx) => withoutUnscrubbed(trx, await readStored(trx, gameIds)));
}

/** A match's rows as the game sent them. Names and account ids were never stored in them. */
export function rowsOf(match: Stored): Rows {
  const { seats } = match;
  const archive = JSON.parse(match.archive) as unknown[];
  const columns = new Map<string, unknown[]>();
  for (const [place, key] of (JSON.parse(match.keys) as string[]).entries()) {
    const column = archive[place];
    columns.set(
      key,
      seats.map((seat) => valueAt(column, seat)),
    );
  }
  for (const key of OWN_COLUMNS) columns.set(key, Array<unknown>(seats.length).fill(match[key]));
  return { count: seats.length, columns };
}

async function readStored(db: Database, gameIds: number[]): Promise<Stored[]> {
  const { rows } = await sql<Stored>`
    select game_id, to_json(keys)::text as keys, archive::text, seats, started_at, game_mode,
      final or census is not null as whole_match
    from matches join key_lists on key_lists.id = key_list, lateral (
      select coalesce(json_agg(seat order by seat) filter (where not erased), '[]') as seats,
        min(started_at) as started_at, min(mode) as game_mode
      from participants where game_id = matches.game_id
    ) as seated
    where ${amongGames(gameIds)} order by game_id
  `.execute(db);
  return rows;
}

/** Also leaves out those who are erased but whose matches have yet to be scrubbed. */
async function withoutUnscrubbed(db: Database, matches: Stored[]): Promise<Stored[]> {
  const people = await unscrubbedPeople(db);
  if (people.length === 0) return matches;
  const records = await readRecords(
    db,
    matches.map(({ game_id }) => game_id),
  );
  return matches.map((stored) => {
    const match = matchOf(stored.game_id, records.get(stored.game_id)!);
    const bySeat = match.participants;
    for (const person of people) erasePerson(match, person);
    return { ...stored, seats: stored.seats.filter((seat) => !bySeat[seat]?.erased) };
  });
}
