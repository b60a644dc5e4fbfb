import type { Database } from '@restat/db';
import { readOwner } from '@restat/eternal-return';
import { FEATURES } from '@restat/features';
import { rebuildProgress, startRebuild, stepRebuild } from '@restat/figures';
import type { PlayerState } from '@restat/players';
import type { SimPlayer } from '@restat/simulator';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { copyMatches, LOBBY_ROWS, LOBBY_TEAMS, storeOriginals } from './copied-matches.ts';
import { inFlight } from './in-flight.ts';
import type { Product } from './product.ts';
import { tokenOf } from './upstream.ts';

/** Below the simulator's ids, so that its new games are the newest. */
const FIRST_GAME_ID = 1_000_000;

export interface Resident {
  id: number;
  player: SimPlayer;
  /** Oldest first. */
  gameIds: number[];
}

export interface Population {
  /** Each player's number of games. They are called Resident0, Resident1 and so on. */
  games: number[];
  /** Matches of strangers are added until there are this many participants. */
  participants?: number;
}

/** From 200 to 1,000 games each. */
export function keenPlayers(count: number): number[] {
  return Array.from({ length: count }, (_, index) => 200 + ((index * 7919) % 801));
}

/**
 * Stores players with whole histories, whom the simulator knows too. Each of their games is a whole
 * lobby with its kept rows, in which they have two named strangers for teammates. The matches lie in
 * order of time, so one player's are far apart. Character figures are left out.
 */
export async function populate(
  product: Product,
  { games, participants = 0 }: Population,
): Promise<Resident[]> {
  const { db } = product.store;
  const residents = games.map((_, index): Resident => {
    return { id: index + 1, player: product.sim.addPlayer(`Resident${index}`), gameIds: [] };
  });
  const plays = residents
    .flatMap((resident, index) => {
      const [count, phase] = [games[index]!, (index ** 2 * Math.SQRT2) % 1];
      return Array.from({ length: count }, (_, game) => ({ resident, at: (game + phase) / count }));
    })
    .sort((a, b) => a.at - b.at);
  // Few enough that a player is seldom dealt two teams of one lobby. The second is dropped.
  const teams = Math.max(
    1,
    Math.min(LOBBY_TEAMS, Math.floor(plays.length / Math.max(...games) / 2)),
  );
  const named = Math.ceil(plays.length / teams);
  const count = Math.max(named, Math.ceil(participants / LOBBY_ROWS));
  const namedEvery = Math.floor(count / named);
  const gameIds = plays.map(({ resident }, play) => {
    const gameId = FIRST_GAME_ID + Math.floor(play / teams) * namedEvery;
    resident.gameIds.push(gameId);
    return gameId;
  });

  const originals = await storeOriginals(product.services);
  await insertResidents(product, residents);
  await withoutIndexes(db, async () => {
    await copyMatches(db, originals, { firstGameId: FIRST_GAME_ID, count, namedEvery });
    await sql`
      with firsts as (
        select array_position(${originals}::bigint[], game_id) - 1 as original, min(seat) as seat,
          row_number() over (partition by game_id order by team) - 1 as place
        from participants where game_id = any(${originals}::bigint[]) group by game_id, team
      )
      insert into player_seats (player_id, game_id, seat)
      select player_id, game_id, seat
      from unnest(${plays.map(({ resident }) => resident.id)}::bigint[], ${gameIds}::bigint[])
        with ordinality as plays (player_id, game_id, play)
      join firsts on (original, place) = ((game_id - ${FIRST_GAME_ID}::int) % ${originals.length}::int, (play - 1) % ${teams}::int)
      on conflict do nothing
    `.execute(db);
  });
  await sql`vacuum analyze`.execute(db);
  await startRebuild(db, { stage: 'histories' });
  while ((await rebuildProgress(db))?.stage === 'histories')
    await stepRebuild(db, rollupsOf(FEATURES));
  await db.deleteFrom('documents').where('name', '=', 'rebuild').execute();
  return residents;
}

async function insertResidents({ sim, store }: Product, residents: Resident[]): Promise<void> {
  await inFlight(8, residents.length, async (index) => {
    const { id, player, gameIds } = residents[index]!;
    const [{ nickname }, at] = [player, Date.now()];
    const { userCode } = readOwner({ userCode: player.userCode });
    const state: PlayerState = {
      token: { at, value: await tokenOf(sim, nickname) },
      userCode: userCode ?? undefined,
      renewal: { at, ids: gameIds.slice(-10).reverse(), newGames: 0, noRecentGames: false },
      coverage: [[0, gameIds.at(-1) ?? 0]],
      lastGameAt: at,
    };
    const keys = { folded_nickname: nickname.toLowerCase(), search_key: nickname.toLowerCase() };
    await store.db
      .insertInto('players')
      .values({ id, nickname, ...keys, user_code: userCode, state: JSON.stringify(state) })
      .execute();
  });
}

/** Building an index afterwards is several times quicker than keeping it up. Copying needs the primary keys. */
async function withoutIndexes(db: Database, load: () => Promise<void>): Promise<void> {
  const { rows } = await sql<{ name: string; definition: string }>`
    select indexrelid::regclass::text as name, pg_get_indexdef(indexrelid) as definition from pg_index
    where indrelid in ('participants'::regclass, 'player_seats'::regclass) and not indisprimary
  `.execute(db);
  for (const { name } of rows) await sql`drop index ${sql.id(name)}`.execute(db);
  await load();
  await Promise.all(rows.map(({ definition }) => sql.raw(definition).execute(db)));
}

/** For a Postgres that `populate` fills. Only the load writes enough to notice these. */
export const LOADING_POSTGRES = {
  args: [
    'wal_level=minimal',
    'max_wal_senders=0',
    'max_wal_size=2GB',
    'maintenance_work_mem=512MB',
  ].flatMap((setting) => ['-c', setting]),
};
