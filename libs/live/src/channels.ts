import { randomBytes } from 'node:crypto';
import { type Database, sha256 } from '@restat/db';
import { createOverlay, newSecret } from './overlays.ts';

export interface StoredChannel {
  playerId: number;
  keyHash: string;
}

/** The key and the overlay's token are stored only as hashes, so this is the one time they are known. */
export function createChannel(
  db: Database,
  playerId: number,
): Promise<{ channel: string; streamKey: string; overlayToken: string }> {
  const channel = randomBytes(6).toString('hex');
  const streamKey = newSecret();
  return db.transaction().execute(async (trx) => {
    await trx
      .insertInto('channels')
      .values({ name: channel, player_id: playerId, key_hash: sha256(streamKey) })
      .execute();
    const overlayToken = await createOverlay(trx, playerId, { delaySeconds: 0, channel });
    return { channel, streamKey, overlayToken };
  });
}

const CHANNEL_NAME = /^[0-9a-f]{12}$/;

export async function findChannel(db: Database, name: string): Promise<StoredChannel | undefined> {
  if (!CHANNEL_NAME.test(name)) return undefined;
  return db
    .selectFrom('channels')
    .select(['player_id as playerId', 'key_hash as keyHash'])
    .where('name', '=', name)
    .executeTakeFirst();
}

export function opensChannel({ keyHash }: StoredChannel, streamKey: string): boolean {
  return sha256(streamKey) === keyHash;
}

export async function deleteChannel(db: Database, name: string): Promise<void> {
  await db.deleteFrom('channels').where('name', '=', name).execute();
}

export function listChannels(
  db: Database,
): Promise<{ channel: string; nickname: string; createdAt: Date }[]> {
  return db
    .selectFrom('channels')
    .innerJoin('players', 'players.id', 'player_id')
    .select(['name as channel', 'nickname', 'created_at as createdAt'])
    .orderBy('created_at', 'desc')
    .execute();
}
