import type { Database, Store } from '@restat/db';
import { isPerson, unscrubbedPeople } from '@restat/matches';
import { type Name, type Nameable, nameParticipants } from '@restat/players';
import { type Game, isSameRow } from '@restat/stats';
import { sql } from 'kysely';
import { loadMatch } from './pending/load-match.ts';
import { pendingLobbyIds } from './pending/lobby-entry.ts';

type Mate = Nameable & { gameIds: number[] };

/** Strangers past this many of the most frequent are not looked at. */
const MAX_STRANGERS = 30;

/**
 * Who else was most often on the team in these games of one player, as far as is known. One
 * person can come more than once.
 */
export async function loadTeammates(
  store: Store,
  games: readonly Game[],
): Promise<(Name & { gameIds: number[] })[]> {
  // Team 0 stands for a row that named no team.
  const own = games.filter(({ team }) => team > 0);
  const gameIds = own.map(({ gameId }) => gameId);
  const pending = await pendingLobbyIds(store, gameIds).catch((): number[] => []);
  const hidden = await unscrubbedPeople(store.db);
  const recorded = await recordedMates(
    store.db,
    own.filter(({ gameId }) => !pending.includes(gameId)),
  );
  const mates = recorded.filter((mate) => !hidden.some((person) => isPerson(person, mate)));
  for (const game of own)
    if (pending.includes(game.gameId)) mates.push(...(await matesIn(store, game)));
  const names = await nameParticipants(store.db, mates);
  return mates.map(({ gameIds }, index) => ({ gameIds, ...names[index]! }));
}

async function matesIn(store: Store, own: Game): Promise<Mate[]> {
  const { gameId } = own;
  const match = await loadMatch(store, gameId);
  return (match?.participants ?? [])
    .filter(({ game }) => game.team === own.team && !game.bot && !isSameRow(game, own))
    .map((participant) => ({ ...participant, gameId, gameIds: [gameId] }));
}

async function recordedMates(db: Database, own: readonly Game[]): Promise<Mate[]> {
  const list = (of: (game: Game) => number): string => `{${own.map(of).join()}}`;
  const { rows } = await sql<Mate>`
    with mates as (
      select nickname collate "C", user_code_hash collate "C" as code, player_id,
        max(game_id) as newest, json_agg(game_id) as game_ids, count(*) as games
      from unnest(
        ${list((game) => game.gameId)}::bigint[], ${list((game) => game.team)}::integer[],
        ${list((game) => game.characterCode)}::integer[], ${list((game) => game.damage)}::integer[]
      ) as own (game_id, team, character_code, damage), lateral (
        select nickname, user_code_hash,
          (select max(player_id) from player_seats where (game_id, seat) = (other.game_id, other.seat)) as player_id
        from participants as other
        where (game_id, team) = (own.game_id, own.team) and not bot
          and (character_code, damage) <> (own.character_code, own.damage)
        offset 0 -- One look in the index for each game, whatever the planner thinks of the table's size.
      ) as mate
      group by 1, 2, 3
    )
    select nickname, code as "userCode", to_json(array_remove(array[player_id], null)) as "playerIds",
      newest as "gameId", game_ids as "gameIds"
    from mates where player_id is not null or nickname in (
      select nickname from mates where nickname is not null
      group by 1 order by sum(games) desc, 1 limit ${MAX_STRANGERS}
    )
  `.execute(db);
  return rows;
}
