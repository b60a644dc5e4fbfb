import {
  type GroupChanges,
  type GroupSettings,
  POST_KINDS,
  type PostKind,
  type SavedGroup,
} from '@restat/contracts';
import type { Database, Store } from '@restat/db';
import { sql } from 'kysely';
import type { Webhook } from './discord/webhook.ts';
import { GROUP_COLUMNS, type StoredGroup } from './group/stored-groups.ts';
import { changeMembers } from './members/change-members.ts';
import { admitStored } from './members/find-members.ts';
import { listMembers } from './members/members.ts';

type Settings = Omit<GroupSettings, 'discordWebhook'> & { webhook: Webhook | null };
type Changes = Omit<GroupChanges, 'discordWebhook'> & { webhook?: Webhook | null };

export async function createGroup(store: Store, settings: Settings): Promise<SavedGroup> {
  const { name, language, timeZone } = settings;
  return save(store, settings, async (trx) => {
    const words = name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu);
    const stem = words?.join('-') ?? 'group';
    for (let number = 1; ; number++) {
      const slug = number === 1 ? stem : `${stem}-${number}`;
      const created = await trx
        .insertInto('groups')
        .values({ slug, name, language, time_zone: timeZone, posts: '{}' })
        .onConflict((conflict) => conflict.column('slug').doNothing())
        .returning(GROUP_COLUMNS)
        .executeTakeFirst();
      if (created) return created;
    }
  });
}

export function changeGroup(store: Store, id: number, changes: Changes): Promise<SavedGroup> {
  return save(store, changes, (trx) =>
    trx
      .selectFrom('groups')
      .select(GROUP_COLUMNS)
      .where('id', '=', id)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow(),
  );
}

async function save(
  store: Store,
  changes: Changes,
  lockGroup: (trx: Database) => Promise<StoredGroup>,
): Promise<SavedGroup> {
  const { group, erased } = await store.db.transaction().execute(async (trx) => {
    const group = await lockGroup(trx);
    await writeSettings(trx, group, changes);
    return { group, erased: await changeMembers(trx, group.id, changes) };
  });
  // The group is saved even if this fails: the scheduler looks up any members who are left.
  await listMembers(store.db, [group.id])
    .then(({ wanted }) => admitStored(store, wanted))
    .catch(() => {});
  return { slug: group.slug, erased };
}

async function writeSettings(
  trx: Database,
  group: StoredGroup,
  { name, language, timeZone, webhook, posts }: Changes,
): Promise<void> {
  const replaced = webhook !== undefined && webhook !== group.webhook;
  // Games say when they ended to the second.
  const now = Math.floor(Date.now() / 1000) * 1000;
  const kinds = posts ?? POST_KINDS.filter((kind) => kind in group.posts);
  const since = (kind: PostKind): number => (replaced ? now : (group.posts[kind] ?? now));
  await trx
    .updateTable('groups')
    .set({
      name,
      language,
      time_zone: timeZone,
      webhook,
      posts: JSON.stringify(Object.fromEntries(kinds.map((kind) => [kind, since(kind)]))),
      revision: group.revision + 1,
      ...(webhook !== undefined && { discord_fault: null }),
      ...(replaced && { quiet_until: sql`now()` }),
    })
    .where('id', '=', group.id)
    .execute();
}
