import { type Game, isSameRow } from '@restat/stats';
import { sql } from 'kysely';
import { pendingPlayerIds } from '../pending/save-entry.ts';
import { erasedAmong, withIdentityLock } from '../players/identity-lock.ts';
import { readPending } from '../players/load-player.ts';
import { nicknameHash } from '../players/nickname-keys.ts';
import { recordedPlayer } from '../players/recorded.ts';
import type { Database } from '../postgres/database.ts';
import { fromColumns, GAME_COLUMNS, toColumns } from '../postgres/game-columns.ts';
import type { Store } from '../store.ts';

export interface Participant {
  nickname: string | null;
  game: Game;
}

export interface Roster {
  /** Null until the whole game has been fetched. */
  fetched: { at: Date; final: boolean } | null;
  /** When the game's API last answered that it does not have it. */
  missedAt: Date | null;
  participants: Participant[];
}

/** Replaces what is known of a game's players. Erased people stay in it without a name. */
export function saveRoster(
  db: Database,
  gameId: number,
  final: boolean,
  participants: readonly (Participant & { userCode: string | null })[],
): Promise<void> {
  const rows = participants.map(({ nickname, userCode, game }, seat) => ({
    ...toColumns(game),
    seat,
    nickname,
    nickname_hash: nickname && nicknameHash(nickname),
    user_code_hash: userCode,
  }));
  return withIdentityLock(db, async (trx) => {
    const erased = await erasedAmong(
      trx,
      rows.flatMap((row) => [row.nickname_hash, row.user_code_hash]),
    );
    const kept = rows.map((row) =>
      erased.has(row.nickname_hash) || erased.has(row.user_code_hash)
        ? { ...row, ...UNNAMED }
        : row,
    );
    const columns = { final, found: true, fetched_at: new Date() };
    await trx
      .insertInto('games')
      .values({ game_id: gameId, ...columns })
      .onConflict((conflict) => conflict.column('game_id').doUpdateSet(columns))
      .execute();
    await trx.deleteFrom('game_players').where('game_id', '=', gameId).execute();
    if (kept.length > 0) await trx.insertInto('game_players').values(kept).execute();
  });
}

/** Leaves a game that was found before as it is. */
export async function saveRosterMiss(db: Database, gameId: number): Promise<void> {
  const fetched_at = new Date();
  await db
    .insertInto('games')
    .values({ game_id: gameId, final: false, found: false, fetched_at })
    .onConflict((conflict) => conflict.column('game_id').doUpdateSet({ fetched_at }))
    .execute();
}

export const UNNAMED = { nickname: null, nickname_hash: null, user_code_hash: null };

/** Null for a game in which no stored player took part. Without Redis, pending rows are left out. */
export async function loadRoster(store: Store, gameId: number): Promise<Roster | null> {
  const pending = await pendingParticipants(store, gameId).catch(() => []);
  const fetched = await store.db
    .selectFrom('games')
    .select(['fetched_at as at', 'final', 'found'])
    .where('game_id', '=', gameId)
    .executeTakeFirst();
  const participants = await recordedParticipants(store.db, [{ gameId, team: null }], pending);
  if (participants.length === 0) return null;
  return fetched?.found
    ? { fetched, missedAt: null, participants }
    : { fetched: null, missedAt: fetched?.at ?? null, participants };
}

async function pendingParticipants(store: Store, gameId: number): Promise<Participant[]> {
  const found: Participant[] = [];
  for (const playerId of await pendingPlayerIds(store, gameId)) {
    const game = (await readPending(store, playerId)).games.find((game) => game.gameId === gameId);
    const player = await recordedPlayer(store.db, playerId);
    if (game && player) found.push({ nickname: player.current ? player.nickname : null, game });
  }
  return found;
}

/** A stored player's row may be from before a rename and missing from their own list. */
const TODAYS_NICKNAME = sql<string | null>`nullif(coalesce(
  (select case when current then nickname else '' end from players where user_code = user_code_hash order by id limit 1),
  game_players.nickname
), '')`;

/**
 * Everyone known in the given teams (null: all teams), from fetched games and stored players' own
 * rows. A stored player appears under today's nickname, never a former one.
 */
export async function recordedParticipants(
  db: Database,
  teams: readonly { gameId: number; team: number | null }[],
  pending: readonly Participant[] = [],
): Promise<Participant[]> {
  const gameIds = teams.map(({ gameId }) => gameId);
  // The first condition follows from the second, but only it makes Postgres use the index.
  const wanted = sql<boolean>`game_id = any(${gameIds}::bigint[]) and exists (
    select from unnest(${gameIds}::bigint[], ${teams.map(({ team }) => team)}::integer[]) as wanted (id, number)
    where game_id = wanted.id and (wanted.number is null or team = wanted.number)
  )`;
  const [fetched, stored] = await Promise.all([
    db
      .selectFrom('game_players')
      .select([...GAME_COLUMNS, TODAYS_NICKNAME.as('nickname')])
      .where(wanted)
      .orderBy('seat')
      .execute(),
    db
      .selectFrom('player_games')
      .innerJoin('players', 'players.id', 'player_id')
      .select([
        ...GAME_COLUMNS,
        sql<string | null>`case when current then nickname end`.as('nickname'),
      ])
      .where(wanted)
      .orderBy('player_id')
      .execute(),
  ]);
  const recorded = [...fetched, ...stored].map((row) => ({
    nickname: row.nickname,
    game: fromColumns(row),
  }));
  const byGame = new Map<number, Participant[]>();
  for (const [index, participant] of [...recorded, ...pending].entries()) {
    const known = byGame.get(participant.game.gameId) ?? [];
    byGame.set(participant.game.gameId, known);
    // Fetched rows are all different people, however alike; a stored row is one of them again.
    const same =
      index < fetched.length
        ? undefined
        : known.find(({ game }) => isSameRow(game, participant.game));
    if (same) same.nickname = participant.nickname;
    else known.push(participant);
  }
  return [...byGame.values()].flat();
}
