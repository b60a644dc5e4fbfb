import { keys } from '@restat/db';
import { defineScript } from '@restat/redis-queues';
import type { Redis } from 'ioredis';
import type { LoadedPlayer } from './games-hash.ts';
import keepSource from './keep-reply.lua?raw';

/** Where a reply about one player is kept. It holds one, so the choice of slots bounds a player's memory. */
export interface Slot {
  name: string;
  /** The reply holds for as long as this field of their games Hash keeps its value. */
  until: 'version' | 'gamesVersion';
}

export interface KeptReply {
  /** Everything else that the reply depends on. */
  question: string;
  bytes: Buffer;
}

const keepScript = defineScript(keepSource);

export async function keepReply(
  redis: Redis,
  { id, cached }: LoadedPlayer,
  { name, until }: Slot,
  { question, bytes }: KeptReply,
): Promise<void> {
  if (!cached) return;
  const fields = [`question:${name}`, `${cached[until]} ${question}`, `reply:${name}`, bytes];
  await keepScript.run(redis, [keys.games(id)], [until, cached[until], ...fields]);
}

export async function keptReply(
  redis: Redis,
  playerId: number,
  { name, until }: Slot,
): Promise<KeptReply | null> {
  const [version, asked, bytes] = await redis.hmgetBuffer(
    keys.games(playerId),
    until,
    `question:${name}`,
    `reply:${name}`,
  );
  if (!version || !asked || !bytes) return null;
  const [stamp, question] = [`${version.toString()} `, asked.toString()];
  return question.startsWith(stamp) ? { question: question.slice(stamp.length), bytes } : null;
}
