import { type Database, jsonTable } from '@restat/db';
import { sql } from 'kysely';
import { type Delivery, DISCORD_TIMEOUT_MS } from '../discord/discord.ts';
import type { StoredGroup } from '../group/stored-groups.ts';

export type MessageKind = 'game' | 'catchUp' | 'promotion' | 'week';

/** One thing that is told once: a member's game, a tier that they reached, or a week. */
export interface Subject {
  key: string;
  playerId: number | null;
}

export interface PostRecord extends Subject {
  /** Null if it was settled without a message. */
  kind: MessageKind | null;
  messageId: string | null;
  postedAt: number;
}

/** Outlasts a request, so that two leaders do not send the same post. */
const CLAIM_MS = DISCORD_TIMEOUT_MS + 3000;

export async function readRecords(db: Database, groupId: number): Promise<PostRecord[]> {
  const rows = await db
    .selectFrom('group_posts')
    .select(['key', 'player_id as playerId', 'kind', 'message_id as messageId', 'posted_at'])
    .where('group_id', '=', groupId)
    .execute();
  return rows.map(({ posted_at, ...row }) => ({ ...row, postedAt: posted_at.getTime() }));
}

/** False if the group has been edited or has posted since it was read, or must keep quiet. */
export async function claimPost(db: Database, { id, revision }: StoredGroup): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('groups')
    .set({ revision: revision + 1, quiet_until: sql`now() + ${CLAIM_MS} * interval '1 ms'` })
    .where('id', '=', id)
    .where('revision', '=', revision)
    .where(sql<boolean>`quiet_until <= now()`)
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Also forgets games that are too old to post, and the tiers of past seasons. */
export async function writeRecords(
  db: Database,
  groupId: number,
  subjects: readonly Subject[],
  { kind, messageId }: Pick<PostRecord, 'kind' | 'messageId'>,
): Promise<void> {
  await sql`
    with forgotten as (
      delete from group_posts where group_id = ${groupId} and posted_at <
        now() - case when key like 'game:%' then interval '2 days' else interval '200 days' end
    )
    insert into group_posts (group_id, key, player_id, kind, message_id)
    select ${groupId}, key, "playerId", ${kind}, ${messageId}
    from ${jsonTable('subject', subjects, { key: 'text', playerId: 'bigint' })}
    where "playerId" is null or exists (select from players where id = "playerId" for key share)
    on conflict do nothing
  `.execute(db);
}

/** Shows the operator how a request went, and turns a dead webhook off. `quietMs` ends a claim. */
export async function noteDelivery(
  db: Database,
  { id, webhook }: StoredGroup,
  delivery: Delivery,
  quietMs?: number,
): Promise<void> {
  await db
    .updateTable('groups')
    .set({
      revision: sql`revision + 1`,
      ...(delivery.type === 'dead' && { webhook: null }),
      ...(delivery.type !== 'wait' && {
        discord_fault: delivery.type === 'sent' ? null : delivery.fault,
      }),
      ...(quietMs !== undefined && { quiet_until: sql`now() + ${quietMs} * interval '1 ms'` }),
    })
    .where('id', '=', id)
    .where('webhook', '=', webhook)
    .execute();
}
