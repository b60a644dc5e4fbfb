import { type GroupChanges, MAX_MEMBERS } from '@restat/contracts';
import { type Database, nicknameHash, notErased } from '@restat/db';
import { DAY_MS } from '@restat/stats';
import { sql } from 'kysely';
import { hasLostName, listMembers, type Member } from './members.ts';

export class GroupFull extends Error {
  constructor(count: number) {
    super(`The group would have ${count} members, and it holds ${MAX_MEMBERS}`);
  }
}

/**
 * `nicknames` replaces the members; the other two lists leave alone whoever they do not name. A name
 * that is listed again is looked up again. Resolves to the nicknames that are barred.
 */
export async function changeMembers(
  trx: Database,
  groupId: number,
  { nicknames, addNicknames = [], removeNicknames = [] }: GroupChanges,
): Promise<string[]> {
  const { found, wanted } = await listMembers(trx, [groupId]);
  const listed = [...new Set([...(nicknames ?? []), ...addNicknames])].filter(
    (nickname) => !removeNicknames.includes(nickname),
  );
  const named = await membersNamed(trx, found, listed);
  const removed = [...(await membersNamed(trx, found, removeNicknames)).values()];
  const kept = new Set([
    ...named.values(),
    ...(nicknames ? [] : found.filter((one) => !removed.includes(one))),
  ]);
  const stillWanted = wanted.filter(
    ({ nickname }) =>
      !nicknames && !listed.includes(nickname) && !removeNicknames.includes(nickname),
  );
  const keptIds = [...kept, ...stillWanted].map(({ id }) => id);
  const added = listed.filter((nickname) => !named.has(nickname));
  if (keptIds.length + added.length > MAX_MEMBERS)
    throw new GroupFull(keptIds.length + added.length);

  for (const member of found)
    if (!kept.has(member) && hasLostName(member.player)) await rememberPlace(trx, member);
  await trx
    .deleteFrom('group_members')
    .where('group_id', '=', groupId)
    .where(sql<boolean>`id <> all(${keptIds}::bigint[])`)
    .execute();
  const allowed = await notErased(trx, added);
  const rows = allowed.map((nickname) => ({
    group_id: groupId,
    nickname,
    nickname_hash: nicknameHash(nickname),
  }));
  if (rows.length > 0) await trx.insertInto('group_members').values(rows).execute();
  return added.filter((nickname) => !allowed.includes(nickname));
}

/** By their present name, or by one that they had: a list may be older than a rename. */
async function membersNamed(
  db: Database,
  members: Member[],
  nicknames: string[],
): Promise<Map<string, Member>> {
  const former = await db
    .selectFrom('former_nicknames')
    .selectAll()
    .where(sql<boolean>`player_id = any(${members.map(({ player }) => player.id)}::bigint[])`)
    .execute();
  const named = new Map<string, Member>();
  for (const nickname of nicknames) {
    const hash = nicknameHash(nickname);
    const formerId = former.find((one) => one.hash === hash)?.player_id;
    const member =
      members.findLast(({ player }) => player.nickname === nickname) ??
      // If the list has a member's present name too, their former one stands for its new owner.
      members.find(({ player }) => player.id === formerId && !nicknames.includes(player.nickname));
    if (member) named.set(nickname, member);
  }
  return named;
}

/**
 * An operator replaces a renamed member's old name with their new one, and only its lookup shows
 * that they are the same player. This record lets them carry on from when they first joined.
 */
async function rememberPlace(db: Database, { groupId, player, joinedAt }: Member): Promise<void> {
  await db
    .insertInto('group_posts')
    .values({
      group_id: groupId,
      key: `member:${player.id}`,
      player_id: player.id,
      posted_at: new Date(Math.max(joinedAt, Date.now() - 7 * DAY_MS)),
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** When a player joined, if they left the group only through a rename. It answers once. */
export async function takePlace(
  db: Database,
  groupId: number,
  playerId: number,
): Promise<Date | undefined> {
  const place = await db
    .deleteFrom('group_posts')
    .where('group_id', '=', groupId)
    .where('key', '=', `member:${playerId}`)
    .returning('posted_at')
    .executeTakeFirst();
  return place?.posted_at;
}
