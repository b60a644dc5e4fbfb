import { randomBytes } from 'node:crypto';
import { type Database, sha256 } from '@restat/db';
import type { Language } from '@restat/languages';
import { DAY_MS, HOUR_MS } from '@restat/stats';
import type { Owner } from './owner.ts';

export interface StoredOverlay {
  id: number;
  publicId: string;
  playerId: number;
  /** Set if a channel's sessions drive it. */
  channel: string | null;
  delaySeconds: number;
  language: Language | null;
  resetAt: Date | null;
}

/** An overlay without a channel is deleted when nobody has opened it for this long. */
const EXPIRY_MS = 90 * DAY_MS;

/** How often an overlay that is in use is marked as opened. */
export const MARK_OPENED_MS = HOUR_MS;

/** 192 random bits, so a plain hash is enough to store. */
export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}

/** Resolves to the overlay's token, which is stored only as a hash. */
export async function createOverlay(
  db: Database,
  playerId: number,
  settings: { delaySeconds: number; language?: Language | null; channel?: string },
): Promise<string> {
  const token = newSecret();
  await db
    .insertInto('overlays')
    .values({
      token_hash: publicIdOf(token),
      player_id: playerId,
      channel: settings.channel,
      delay_seconds: settings.delaySeconds,
      language: settings.language,
    })
    .execute();
  return token;
}

/** The token's hash, as stored. It names an overlay, as in a chat command, but cannot change it. */
export function publicIdOf(token: string): string {
  return sha256(token);
}

export function findOverlay(db: Database, publicId: string): Promise<StoredOverlay | undefined> {
  return db
    .selectFrom('overlays')
    .select([
      'id',
      'token_hash as publicId',
      'player_id as playerId',
      'channel',
      'delay_seconds as delaySeconds',
      'language',
      'reset_at as resetAt',
    ])
    .where('token_hash', '=', publicId)
    .executeTakeFirst();
}

export async function updateOverlay(
  db: Database,
  id: number,
  change: { delaySeconds?: number; language?: Language | null; resetAt?: Date },
): Promise<void> {
  await db
    .updateTable('overlays')
    .set({
      delay_seconds: change.delaySeconds,
      language: change.language,
      reset_at: change.resetAt,
    })
    .where('id', '=', id)
    .execute();
}

export async function deleteOverlay(db: Database, id: number): Promise<void> {
  await db.deleteFrom('overlays').where('id', '=', id).execute();
}

/** Puts off an overlay's expiry. Writes nothing if that was done a short while ago. */
export async function markOpened(db: Database, publicId: string): Promise<void> {
  await db
    .updateTable('overlays')
    .set({ opened_at: new Date() })
    .where('token_hash', '=', publicId)
    .where('opened_at', '<=', new Date(Date.now() - MARK_OPENED_MS))
    .execute();
}

export async function expireOverlays(db: Database): Promise<void> {
  await db
    .deleteFrom('overlays')
    .where('channel', 'is', null)
    .where('opened_at', '<', new Date(Date.now() - EXPIRY_MS))
    .execute();
}

export function overlayOwner({ id, playerId, channel }: StoredOverlay): Owner {
  return channel ? { kind: 'channel', playerId } : { kind: 'overlay', playerId, overlayId: id };
}
