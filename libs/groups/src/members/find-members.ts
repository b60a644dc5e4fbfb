import type { Database, Store } from '@restat/db';
import { peekPlayer, type Player, recordedOwnerId } from '@restat/players';
import { MINUTE_MS } from '@restat/stats';
import { jobId, type Services } from '@restat/work';
import { groupTopic } from '../group/stored-groups.ts';
import { takePlace } from './change-members.ts';
import type { WantedMember } from './members.ts';

const LOOK_AGAIN_MS = MINUTE_MS;

/** Makes members of the nicknames that are stored players. Resolves to the others. */
export async function admitStored(store: Store, wanted: WantedMember[]): Promise<WantedMember[]> {
  const others: WantedMember[] = [];
  for (const member of wanted) {
    const playerId = await recordedOwnerId(store.db, member.nickname);
    if (playerId === null) others.push(member);
    else await admit(store, member, playerId);
  }
  return others;
}

async function admit(store: Store, member: WantedMember, playerId: number): Promise<void> {
  const player = await peekPlayer(store, playerId);
  const twin = await store.db
    .selectFrom('group_members')
    .select('id')
    .where('group_id', '=', member.groupId)
    .where('player_id', '=', playerId)
    .where('id', '!=', member.id)
    .executeTakeFirst();
  if (twin || !player) return drop(store.db, member);
  const joinedAt = await takePlace(store.db, member.groupId, playerId);
  await store.db
    .updateTable('group_members')
    .set({
      player_id: playerId,
      nickname: null,
      nickname_hash: null,
      not_found: false,
      ...(joinedAt
        ? { joined_at: joinedAt }
        : { after_game_id: player.state.renewal?.ids[0] ?? 0 }),
    })
    .where('id', '=', member.id)
    .where('player_id', 'is', null)
    .execute();
}

async function drop(db: Database, { id }: WantedMember): Promise<void> {
  await db.deleteFrom('group_members').where('id', '=', id).execute();
}

/** Queues a lookup for each nickname that has none, and takes in those that have ended. */
export async function findMembers(services: Services, wanted: WantedMember[]): Promise<void> {
  const { store, queue } = services;
  const awaited = wanted.filter(({ notFound }) => !notFound);
  const lookupOf = ({ nickname }: WantedMember): string => jobId('lookup', nickname);
  const statuses = await Promise.all(awaited.map((member) => queue.status(lookupOf(member))));

  for (const [index, member] of awaited.entries()) {
    const status = statuses[index];
    if (status && status.state !== 'done') continue;
    // An answer from before they were listed may no longer hold.
    const ended = status && status.ageMs <= Date.now() - member.joinedAt ? status : null;
    const outcome = ended?.outcome;
    const reason = outcome?.status === 'failed' ? outcome.reason : null;

    if (outcome?.status === 'renewed') await admit(store, member, outcome.playerId);
    else if (reason === 'player_erased') await drop(store.db, member);
    else if (reason === 'player_not_found') {
      await store.db
        .updateTable('group_members')
        .set({ not_found: true })
        .where('id', '=', member.id)
        .where('player_id', 'is', null)
        .execute();
    } else if (ended && ended.ageMs < LOOK_AGAIN_MS) continue;
    else if ((await admitStored(store, [member])).length > 0) {
      await queue.push(lookupOf(member), { lane: 'import' });
      continue;
    }
    await store.events.publish({ jobId: groupTopic(member.groupId) });
  }
}

/** The name that a stored lobby has for this player's user code, if it is newer than theirs. */
export async function nameSeenSince(
  db: Database,
  { nickname, state }: Player,
): Promise<string | null> {
  if (!state.userCode) return null;
  const seen = await db
    .selectFrom('participants')
    .select('nickname')
    .where('user_code_hash', '=', state.userCode)
    .where('started_at', '>', new Date(state.lastGameAt ?? 0))
    .where('nickname', 'is not', null)
    .orderBy('game_id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return seen && seen.nickname !== nickname ? seen.nickname : null;
}
