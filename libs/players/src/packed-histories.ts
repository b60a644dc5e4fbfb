import { type Database, fromColumns, type GameColumns, packGames } from '@restat/db';
import type { Game } from '@restat/stats';
import type { Rollup } from '@restat/work';
import { type RawBuilder, sql } from 'kysely';

/*
 * A player's participants lie all over their table. This rollup has them together, in the form
 * that Redis holds, so that a history is a few records to read. A record is a block of game ids,
 * so that a new game rewrites little.
 */

/** About a week. */
const BLOCK_IDS = 2 ** 18;

/** A block's participants are all in memory while it is packed, and it may have hundreds. */
const BLOCKS_AT_ONCE = 20;

type Block = { player_id: number; block: number };

export const PACKED_HISTORIES: Rollup = {
  per: 'player',
  tables: ['packed_histories'],
  // A block is packed anew as a whole, so there is nothing to take off first.
  apply: async (trx, seats, sign) => (sign > 0 ? packHistories(trx, seats) : undefined),
};

async function packHistories(trx: Database, seats: RawBuilder<boolean>): Promise<void> {
  // An erased player has seats until they are scrubbed. The lock keeps the others from being erased meanwhile.
  const { rows: blocks } = await sql<Block>`
    select id as player_id, block from players join (
      select distinct player_id as id, game_id / ${BLOCK_IDS}::bigint as block from player_seats where ${seats}
    ) as blocks using (id)
    for key share of players
  `.execute(trx);
  for (let at = 0; at < blocks.length; at += BLOCKS_AT_ONCE)
    await packBlocks(trx, blocks.slice(at, at + BLOCKS_AT_ONCE));
}

async function packBlocks(trx: Database, wanted: readonly Block[]): Promise<void> {
  const { rows } = await sql<GameColumns & { place: number }>`
    select place, games.*
    from unnest(${wanted.map(({ player_id }) => player_id)}::bigint[], ${wanted.map(({ block }) => block * BLOCK_IDS)}::bigint[])
      with ordinality as wanted (player, first_id, place),
      lateral (
        select * from player_seats join participants using (game_id, seat)
        where player_id = player and game_id >= first_id and game_id < first_id + ${BLOCK_IDS}::bigint
        order by game_id desc
      ) as games
  `.execute(trx);
  const games = wanted.map((): Game[] => []);
  for (const row of rows) games[row.place - 1]?.push(fromColumns(row));

  await trx
    .insertInto('packed_histories')
    .values(wanted.map((block, index) => ({ ...block, games: packGames(games[index] ?? []) })))
    .onConflict((conflict) =>
      conflict
        .columns(['player_id', 'block'])
        .doUpdateSet((set) => ({ games: set.ref('excluded.games') }))
        .whereRef('packed_histories.games', '<>', 'excluded.games'),
    )
    .execute();
}
