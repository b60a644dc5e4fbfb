import {
  type Database,
  dropFormat1,
  fromColumns,
  type GameColumns,
  runMigrations,
} from '@restat/db';
import { readLobbySize, type WireRow } from '@restat/eternal-return';
import { describeProgress, startRebuild, stepRebuild } from '@restat/figures';
import { type Arrival, lockMatches, storeArrivals, withMatches } from '@restat/matches';
import { rejectedRows, setAside } from '@restat/renewals';
import { type Feature, type Rollup, rollupsOf } from '@restat/work';
import { sql } from 'kysely';

const GAMES_A_STEP = 200;

/** Brings any released version's database up to date. Resolves to the names of the migrations that ran. */
export async function migrateDatabase(
  db: Database,
  features: readonly Feature[],
  onProgress: (line: string) => void = () => {},
): Promise<string[]> {
  const ran = await runMigrations(db);
  await moveFormat1(db, rollupsOf(features), onProgress);
  return ran;
}

/**
 * Moves the games that 0.1.0 stored into matches, in order of id and a few at a time, so that it
 * goes on from where it was if it is cut short. The old tables go last.
 */
async function moveFormat1(
  db: Database,
  rollups: readonly Rollup[],
  onProgress: (line: string) => void,
): Promise<void> {
  if (!(await hasOldTables(db))) return;
  const { rows } = await sql<{ after: number; done: number; total: number }>`
    select (select coalesce(max(game_id), 0) from matches) as after,
      (select count(*) from player_seats) as done, (select count(*) from format1_player_games) as total
  `.execute(db);
  const { total } = rows[0]!;
  let { after, done } = rows[0]!;
  // Players' rollups are quicker to make afterwards, a player at a time.
  const daily = rollups.filter(({ per }) => per === 'day');
  for (let moved; (moved = await moveSome(db, daily, after)); after = moved.lastId) {
    done = Math.min(total, done + moved.rows);
    onProgress(`Moving games: ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`);
  }

  await sql`analyze matches, participants, player_seats`.execute(db);
  await startRebuild(db, { stage: 'histories' });
  for (let progress; (progress = await stepRebuild(db, rollups));)
    if (total > 0) onProgress(describeProgress(progress));
  await withMatches(db, dropFormat1);
}

async function hasOldTables(db: Database): Promise<boolean> {
  const found = await sql`select where to_regclass('format1_games') is not null`.execute(db);
  return found.rows.length > 0;
}

function moveSome(
  db: Database,
  rollups: readonly Rollup[],
  after: number,
): Promise<{ lastId: number; rows: number } | null> {
  return db.transaction().execute(async (trx) => {
    await lockMatches(trx);
    // Another process may have finished meanwhile.
    if (!(await hasOldTables(trx))) return null;
    const next = await sql<{ game_id: number }>`
      (select game_id from format1_player_games where game_id > ${after} order by 1 limit ${GAMES_A_STEP})
      union (select game_id from format1_games where game_id > ${after} order by 1 limit ${GAMES_A_STEP})
      order by 1 limit ${GAMES_A_STEP}
    `.execute(trx);
    const lastId = next.rows.at(-1)?.game_id;
    if (lastId === undefined) return null;
    const listed = await listedRows(trx, after, lastId);
    const lobbies = await openedLobbies(trx, after, lastId, listed);
    const { rejected } = await storeArrivals(trx, rollups, [...listed, ...lobbies]);
    await setAside(trx, rejectedRows(rejected));
    return { lastId, rows: listed.length };
  });
}

async function listedRows(trx: Database, after: number, lastId: number): Promise<Arrival[]> {
  const { rows } = await sql<GameColumns & { player_id: number; raw: WireRow | null }>`
    select * from format1_player_games where game_id > ${after} and game_id <= ${lastId}
    order by game_id, player_id
  `.execute(trx);
  return rows.map((row) => ({
    gameId: row.game_id,
    playerId: row.player_id,
    rows: [{ game: fromColumns(row), row: row.raw ?? {} }],
  }));
}

/** 0.1.0 kept only the typed columns of a lobby's rows. */
async function openedLobbies(
  trx: Database,
  after: number,
  lastId: number,
  listed: readonly Arrival[],
): Promise<Arrival[]> {
  const among = sql`game_id > ${after} and game_id <= ${lastId}`;
  const games = await sql<{ game_id: number; final: boolean; found: boolean; fetched_at: Date }>`
    select * from format1_games where ${among}
  `.execute(trx);
  const players = await sql<
    GameColumns & { nickname: string | null; user_code_hash: string | null }
  >`
    select * from format1_game_players where ${among} order by game_id, seat
  `.execute(trx);

  return games.rows.map(({ game_id: gameId, final, found, fetched_at }) => {
    const fetchedAt = fetched_at.getTime();
    if (!found) return { gameId, rows: [], missedAt: fetchedAt };
    const known = listed.find((arrival) => arrival.gameId === gameId)?.rows[0]?.row ?? {};
    const rows = players.rows
      .filter((row) => row.game_id === gameId)
      .map((row) => ({
        game: fromColumns(row),
        row: {},
        nickname: row.nickname,
        userCode: row.user_code_hash,
        erased: row.nickname === null,
      }));
    return { gameId, rows, lobby: { fetchedAt, final, people: readLobbySize(known).people } };
  });
}
