import { endedAtMs, GAME_SETTLES_MS, isFuture } from '@restat/stats';
import { sql } from 'kysely';
import { hasLostName, type Member } from '../members/members.ts';
import type { Played } from './wording.ts';
import { type Database, fromColumns, type GameColumns } from '@restat/db';
import type { Match } from '@restat/matches';

/**
 * The members' games in Postgres that ended at `fromMs` or later, oldest first. Only each one's
 * `newest` are read, not a whole history. A rename takes games off a player's list, so the games
 * of a renamed member are also looked for in stored lobbies.
 */
export async function gamesSince(
  db: Database,
  members: readonly Member[],
  fromMs: number,
  newest: number,
): Promise<Played[]> {
  const players = new Map(members.map(({ player }) => [player.id, player]));
  const active = [...players.values()].filter(
    ({ state }) => (state.lastGameAt ?? Infinity) >= fromMs,
  );
  const renamed = [...players.values()].filter(
    (player) => hasLostName(player) || player.state.blindSpots?.some(([, to]) => to >= fromMs),
  );
  if (active.length + renamed.length === 0) return [];
  const { rows } = await sql<GameColumns & { player_id: number }>`
    select player_id, participants.*
    from (
      select member.id as player_id, game_id, seat
      from unnest(${active.map(({ id }) => id)}::bigint[]) as member (id), lateral (
        select game_id, seat from player_seats where player_id = member.id
        order by game_id desc limit ${newest}
      ) as own
      union
      select id, game_id, seat from players join participants on user_code_hash = user_code
      where id = any(${renamed.map(({ id }) => id)}::bigint[])
    ) as seats, lateral (
      select * from participants where game_id = seats.game_id and seat = seats.seat limit 1
    ) as participants
    where started_at > ${new Date(fromMs - GAME_SETTLES_MS)}
  `.execute(db);
  return rows
    .map((row) => ({
      playerId: row.player_id,
      nickname: players.get(row.player_id)?.nickname ?? '',
      game: fromColumns(row),
    }))
    .filter(({ game }) => endedAtMs(game) >= fromMs && !isFuture(endedAtMs(game)))
    .sort((a, b) => endedAtMs(a.game) - endedAtMs(b.game) || a.game.gameId - b.game.gameId);
}

/** The members who are in a match, by their own rows or as its lobby names them. */
export function membersIn({ participants }: Match, members: readonly Member[]): Played[] {
  return members.flatMap(({ player: { id, nickname, current, state } }) => {
    const seat =
      participants.find(({ playerIds }) => playerIds.includes(id)) ??
      participants.find((one) =>
        one.userCode && state.userCode
          ? one.userCode === state.userCode
          : current && !one.game.bot && one.nickname === nickname,
      );
    if (!seat) return [];
    // The lobby is the first to know a new name.
    const isNews = !seat.playerIds.includes(id) && endedAtMs(seat.game) > (state.lastGameAt ?? 0);
    return { playerId: id, nickname: (isNews && seat.nickname) || nickname, game: seat.game };
  });
}
