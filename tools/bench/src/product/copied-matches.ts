import type { Database } from '@restat/db';
import { flushBatch } from '@restat/renewals';
import type { Services } from '@restat/work';
import { type RawBuilder, sql } from 'kysely';
import { lobbyReplies, rowsOf, takeIn } from './lobbies.ts';

export const LOBBY_ROWS = 24;
export const LOBBY_TEAMS = 8;

/** A prime, so that no rhythm of the copies meets the same few. */
const ORIGINALS = 251;

/** Stores whole lobbies of eight teams as the product does, and resolves to their ids. */
export async function storeOriginals(services: Services): Promise<number[]> {
  const gameIds: number[] = [];
  for (const reply of lobbyReplies(2)) {
    const rows = rowsOf(reply);
    const teams = new Set(rows.map(({ teamNumber }) => teamNumber));
    if (rows.length !== LOBBY_ROWS || teams.size !== LOBBY_TEAMS) continue;
    await takeIn(services.store, reply);
    if (gameIds.push(reply.gameId) === ORIGINALS) break;
  }
  while ((await flushBatch(services)).entries > 0);
  return gameIds;
}

export interface Copies {
  firstGameId: number;
  count: number;
  /** Every so many copies keep names, as a stored player's matches do. */
  namedEvery: number;
  /** How far back they reach; 89 by default. */
  days?: number;
}

/** Copies the originals in turn, with their kept rows, spread over the last days. */
export async function copyMatches(
  db: Database,
  originals: number[],
  { firstGameId, count, namedEvery, days = 89 }: Copies,
): Promise<void> {
  const game_id = sql`${firstGameId}::bigint + copy`;
  const guest = sql`(case when copy % ${namedEvery}::int = 0 then 'Guest' || (copy::bigint * 24 + seat) % 999983 end)`;
  async function copy(table: string, changed: Record<string, RawBuilder<unknown>>): Promise<void> {
    const { columns } = (await db.introspection.getTables()).find(({ name }) => name === table)!;
    await sql`
      insert into ${sql.table(table)} (${sql.join(columns.map(({ name }) => sql.id(name)))})
      select ${sql.join(columns.map(({ name }) => changed[name] ?? sql.id(name)))}
      from generate_series(0, ${count - 1}::int) as copy, lateral (
        select * from ${sql.table(table)}
        where game_id = (${originals}::bigint[])[1 + copy % ${originals.length}::int] offset 0
      ) as original
    `.execute(db);
  }
  await Promise.all([
    copy('matches', { game_id }),
    copy('participants', {
      game_id,
      started_at: sql`now() - interval '1 hour' - interval '1 day' * ${days}::float8 * (1 - copy / ${count}::float8)`,
      nickname: guest,
      nickname_hash: sql`encode(sha256(${guest}::bytea), 'base64')`,
      user_code_hash: sql`encode(sha256(('code' || ${guest})::bytea), 'base64')`,
    }),
  ]);
}
