import { type Database, packGames, type Store, unpackGames, withoutCutGame } from '@restat/db';
import type { Game } from '@restat/stats';
import { sql } from 'kysely';
import { readPending } from './load-player.ts';
import { mergeStates, type Player } from './player-state.ts';
import { PLAYER_COLUMNS } from './recorded.ts';

/** Of a packed history: about 30 games. It is doubled for those of whom that is too little. */
const FIRST_LENGTH = 4500;

export interface RecentHistory {
  player: Player;
  /** Newest first. */
  games: Game[];
}

/**
 * The newest games of many players, in a few queries and without filling their Hashes. Each gets
 * all of their games, or as many as `enough` accepts, and always their pending ones.
 */
export async function recentHistories(
  store: Store,
  ids: readonly number[],
  enough: (newestFirst: Game[]) => boolean,
): Promise<Map<number, RecentHistory>> {
  // Before Postgres: the other order would miss an entry that the flush moves in between.
  const pending = new Map(
    await Promise.all(ids.map(async (id) => [id, await readPending(store, id)] as const)),
  );
  const found = new Map<number, RecentHistory>();
  for (let wanted = ids, length = FIRST_LENGTH; wanted.length > 0; length *= 2) {
    const rows = await beginnings(store.db, wanted, length);
    for (const { beginning, ...player } of rows) {
      const isCut = beginning.length === length;
      const packed = isCut ? withoutCutGame(beginning) : beginning;
      const recorded = unpackGames(packed);
      if (isCut && !enough(recorded)) continue;
      const { patch, games } = pending.get(player.id)!;
      found.set(player.id, {
        player: { ...player, state: mergeStates(player.state, patch) },
        games: games.length > 0 ? unpackGames(packGames(games), packed) : recorded,
      });
    }
    wanted = rows.map(({ id }) => id).filter((id) => !found.has(id));
  }
  return found;
}

/** The first `length` characters of each one's packed history. Older blocks are not unzipped. */
function beginnings(
  db: Database,
  ids: readonly number[],
  length: number,
): Promise<(Player & { beginning: string })[]> {
  const beginning = sql<string>`(
    select coalesce(left(string_agg(substr(games, 1, ${length}), ',' order by block desc), ${length}), '')
    from (
      select block, games, sum(octet_length(games)) over (order by block desc) - octet_length(games) as newer
      from packed_histories where player_id = players.id and octet_length(games) > 0
    ) as blocks
    where newer < ${length}
  )`;
  return db
    .selectFrom('players')
    .select([...PLAYER_COLUMNS, beginning.as('beginning')])
    .where('id', 'in', ids)
    .execute();
}
