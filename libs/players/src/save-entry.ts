import { randomUUID } from 'node:crypto';
import { gameFields, keys, type Store } from '@restat/db';
import { exec } from '@restat/redis-queues';
import { encodeEntry, type Entry } from './entry.ts';
import { type LoadedPlayer, queuePatch, type Writer } from './games-hash.ts';

/** Makes an entry visible and queues it for Postgres, in one Redis transaction. */
export async function saveEntry(
  { redis, pending, events }: Store,
  player: LoadedPlayer,
  writer: Writer,
  entry: Entry,
): Promise<void> {
  const id = randomUUID();
  const games = entry.rows?.map(({ game }) => game) ?? [];

  const multi = redis.multi();
  pending.queueAdd(multi, { group: String(player.id), id, ...encodeEntry(entry) });
  if (games.length > 0) {
    multi.zadd(
      keys.pendingGames,
      ...games.flatMap(({ gameId }) => [0, pendingGame(gameId, player.id)]),
    );
    multi.hset(keys.games(player.id), 'gamesVersion', id, ...gameFields(games));
  }
  queuePatch(multi, player, writer, entry.patch, id);
  events.queuePublish(multi, { playerId: player.id });

  await exec(multi);
}

export function pendingGame(gameId: number, playerId: number): string {
  return `${gameId}:${playerId}`;
}

export function pendingPlayerId(member: string): number {
  return Number(member.split(':')[1]);
}

/** The players who have a row of this game waiting for the flush. */
export async function pendingPlayerIds({ redis }: Store, gameId: number): Promise<number[]> {
  const members = await redis.zrangebylex(keys.pendingGames, `[${gameId}:`, `(${gameId};`);
  return members.map(pendingPlayerId);
}
