import type { PostKind } from '@restat/contracts';
import type { Database } from '@restat/db';
import type { Language } from '@restat/languages';
import type { Webhook } from '../discord/webhook.ts';

export interface StoredGroup {
  id: number;
  slug: string;
  name: string;
  language: Language;
  timeZone: string;
  /** Each kind that is posted, with the time before which nothing of that kind is. */
  posts: Partial<Record<PostKind, number>>;
  webhook: Webhook | null;
  discordFault: string | null;
  quietUntil: Date;
  revision: number;
}

export const GROUP_COLUMNS = [
  'id',
  'slug',
  'name',
  'language',
  'time_zone as timeZone',
  'posts',
  'webhook',
  'discord_fault as discordFault',
  'quiet_until as quietUntil',
  'revision',
] as const;

/** Oldest first. */
export function listGroups(db: Database): Promise<StoredGroup[]> {
  return db.selectFrom('groups').select(GROUP_COLUMNS).orderBy('id').execute();
}

export async function findGroup(db: Database, slug: string): Promise<StoredGroup | undefined> {
  if (slug.includes('\0')) return undefined;
  return db
    .selectFrom('groups')
    .select(GROUP_COLUMNS)
    .where('slug', '=', slug.normalize('NFKC').toLowerCase())
    .executeTakeFirst();
}

export async function deleteGroup(db: Database, id: number): Promise<void> {
  await db.deleteFrom('groups').where('id', '=', id).execute();
}

/** Its pages are read again when this has news, as a player's are on their id. */
export function groupTopic(id: number): string {
  return `group:${id}`;
}
