import { createHash } from 'node:crypto';
import { type Database, fromColumns, nicknameHash, type Tables, toColumns } from '@restat/db';
import { COHORTS, placeOfTier, tierBefore, type TierTable } from '@restat/stats';
import { type Selectable, sql } from 'kysely';
import { packRows, unpackRows } from './archive.ts';
import { detailColumns } from './detail-columns.ts';
import { emptyMatch, type Match } from './match.ts';

export const MATCH_TABLES = ['matches', 'participants', 'player_seats'] as const;
export type MatchTable = (typeof MATCH_TABLES)[number];

/** One match as Postgres has it: its records in each table, and the keys of its archive. */
export type MatchRecords = { [Table in MatchTable]: Selectable<Tables[Table]>[] } & {
  keys: string[];
};

export function noRecords(): MatchRecords {
  return { matches: [], participants: [], player_seats: [], keys: [] };
}

/** By game id; a match that is not stored is left out. */
export async function readRecords(
  db: Database,
  gameIds: readonly number[],
): Promise<Map<number, MatchRecords>> {
  const matches = await db
    .selectFrom('matches')
    .select(['game_id', 'fetched_at', 'final', 'people', 'missed_at', 'census', 'key_list'])
    .select(sql<string>`archive::text`.as('archive'))
    .where(amongGames(gameIds))
    .execute();
  if (matches.length === 0) return new Map();

  const stored = amongGames(matches.map(({ game_id }) => game_id));
  const keyLists = await db
    .selectFrom('key_lists')
    .selectAll()
    .where('id', 'in', [...new Set(matches.map(({ key_list }) => key_list))])
    .execute();
  const records = new Map<number, MatchRecords>();
  for (const match of matches) {
    const keys = keyLists.find(({ id }) => id === match.key_list)?.keys ?? [];
    records.set(match.game_id, { ...noRecords(), matches: [match], keys });
  }
  const participants = db.selectFrom('participants').selectAll().where(stored).orderBy('seat');
  for (const record of await participants.execute())
    records.get(record.game_id)?.participants.push(record);
  const seats = db.selectFrom('player_seats').selectAll().where(stored);
  for (const record of await seats.orderBy('seat').orderBy('player_id').execute())
    records.get(record.game_id)?.player_seats.push(record);
  return records;
}

export function amongGames(gameIds: readonly number[]): ReturnType<typeof sql<boolean>> {
  return sql<boolean>`game_id = any(${gameIds}::bigint[])`;
}

export function matchOf(gameId: number, records: MatchRecords): Match {
  const [stored] = records.matches;
  if (!stored) return emptyMatch(gameId);
  const { fetched_at, final, people, missed_at, census, archive } = stored;
  const rows = unpackRows({ keys: records.keys, columns: archive }, records.participants.length);
  return {
    gameId,
    lobby: fetched_at && {
      fetchedAt: fetched_at.getTime(),
      final,
      people,
      census: census ?? undefined,
    },
    missedAt: missed_at?.getTime() ?? null,
    participants: records.participants.map((record) => ({
      game: fromColumns(record),
      row: rows[record.seat] ?? {},
      nickname: record.nickname,
      userCode: record.user_code_hash,
      cohort: record.cohort,
      erased: record.erased,
      playerIds: records.player_seats
        .filter(({ seat }) => seat === record.seat)
        .map(({ player_id }) => player_id),
    })),
  };
}

/** A match with nobody in it has no records. */
export function recordsOf(
  { gameId: game_id, lobby, missedAt, participants }: Match,
  tiers: TierTable,
): MatchRecords {
  if (participants.length === 0) return noRecords();
  const { keys, columns } = packRows(participants.map(({ row }) => row));
  const match = {
    game_id,
    fetched_at: lobby && new Date(lobby.fetchedAt),
    final: lobby?.final ?? false,
    people: lobby?.people ?? null,
    missed_at: missedAt === null ? null : new Date(missedAt),
    census: lobby?.census ?? null,
    key_list: createHash('sha256').update(JSON.stringify(keys)).digest().readIntBE(0, 6),
    archive: columns,
  };
  return {
    keys,
    matches: [match],
    participants: participants.map(
      ({ game, row, nickname, userCode, cohort, erased, playerIds }, seat) =>
        Object.assign(toColumns(game), detailColumns(row), {
          seat,
          tier: placeOfTier(tierBefore(game, tiers)),
          cohort: cohort ?? (playerIds[0] ?? game_id + seat) % COHORTS,
          erased,
          nickname,
          nickname_hash: nickname && nicknameHash(nickname),
          user_code_hash: userCode,
        }),
    ),
    player_seats: participants.flatMap(({ playerIds }, seat) =>
      playerIds.toSorted((a, b) => a - b).map((player_id) => ({ player_id, game_id, seat })),
    ),
  };
}
