import { randomBytes } from 'node:crypto';
import { type Database, sha256 } from '@restat/store';
import type { Owner } from './owner.ts';

export interface StoredOverlay {
  id: number;
  playerId: number;
  /** Set if a channel's sessions drive it. */
  channel: string | null;
  delaySeconds: number;
  resetAt: Date | null;
}

/** 192 random bits, so a plain hash is enough to store. */
export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}

/** Resolves to the overlay's token, which is stored only as a hash. */
export async function createOverlay(
  db: Database,
  playerId: number,
  delaySeconds: number,
  channel: string | null = null,
): Promise<string> {
  const token = newSecret();
  await db
    .insertInto('overlays')
    .values({
      token_hash: sha256(token),
      player_id: playerId,
      channel,
      delay_seconds: delaySeconds,
    })
    .execute();
  return token;
}

export function findOverlay(db: Database, token: string): Promise<StoredOverlay | undefined> {
  return db
    .selectFrom('overlays')
    .select([
      'id',
      'player_id as playerId',
      'channel',
      'delay_seconds as delaySeconds',
      'reset_at as resetAt',
    ])
    .where('token_hash', '=', sha256(token))
    .executeTakeFirst();
}

export async function updateOverlay(
  db: Database,
  id: number,
  change: { delaySeconds?: number; resetAt?: Date },
): Promise<void> {
  await db
    .updateTable('overlays')
    .set({ delay_seconds: change.delaySeconds, reset_at: change.resetAt })
    .where('id', '=', id)
    .execute();
}

export async function deleteOverlay(db: Database, id: number): Promise<void> {
  await db.deleteFrom('overlays').where('id', '=', id).execute();
}

export function overlayOwner({ id, playerId, channel }: StoredOverlay): Owner {
  return channel ? { kind: 'channel', playerId } : { kind: 'overlay', playerId, overlayId: id };
}
