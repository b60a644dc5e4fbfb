import type { Database } from '@restat/db';
import type { Range } from '@restat/stats';
import { sql } from 'kysely';

export interface Person {
  nickname: string | null;
  userCode: string | null;
  playerIds?: number[];
}

export interface Holder {
  id: number;
  nickname: string;
  current: boolean;
  userCode: string | null;
  coverage: Range[] | null;
}

/** The stored players who have one of these people's ids, user codes or nicknames, by id. */
export async function holdersOf(db: Database, people: readonly Person[]): Promise<Holder[]> {
  if (people.length === 0) return [];
  const distinct = <T>(of: (person: Person) => T | T[] | null | undefined): T[] => [
    ...new Set(people.flatMap((person) => of(person) ?? [])),
  ];
  const { rows } = await sql<Holder>`
    select id, nickname, current, user_code as "userCode", state -> 'coverage' as coverage
    from players
    where id = any(${distinct(({ playerIds }) => playerIds)}::bigint[])
      or user_code = any(${distinct(({ userCode }) => userCode)}::text[])
      or current and nickname = any(${distinct(({ nickname }) => nickname)}::text[])
    order by id
  `.execute(db);
  return rows;
}

/**
 * The stored players who shared a match with these players, or with these hashes of nicknames and
 * user codes, or who were in one of `gameIds`.
 */
export async function playersWhoMet(
  db: Database,
  { playerIds, hashes }: { playerIds: number[]; hashes: string[] },
  gameIds: readonly string[] = [],
): Promise<number[]> {
  const { rows } = await sql<{ player_id: number }>`
    select distinct player_id from player_seats where player_id <> all(${playerIds}::bigint[]) and game_id = any(array(
      select game_id from player_seats where player_id = any(${playerIds}::bigint[])
      union select game_id from participants where user_code_hash = any(${hashes}::text[])
      union select game_id from participants where nickname_hash = any(${hashes}::text[])
      union select unnest(${gameIds}::bigint[])
    ))
  `.execute(db);
  return rows.map(({ player_id }) => player_id);
}
