import {
  type Database,
  erasedAmong,
  foldNickname,
  nicknameHash,
  type Store,
  type Tables,
  withIdentityLock,
} from '@restat/db';
import type { Range } from '@restat/stats';
import { type Insertable, sql } from 'kysely';
import { playersWhoMet } from './holders.ts';
import { hintOwner } from './load-player.ts';
import { mergeStates, type PlayerState } from './player-state.ts';
import { recordedOwnerId } from './recorded.ts';
import { searchKey } from './search-players.ts';
import { uncachePlayers } from './uncache-players.ts';

export interface Claim {
  nickname: string;
  token: string;
  userCode: string | null;
  /** The stored player who this person is; null starts a new one. */
  playerId: number | null;
  /** The nickname's owner when that was decided. */
  ownerId: number | null;
  /** Periods whose games the new token no longer lists. */
  blindSpots?: Range[];
}

/**
 * Gives a nickname and a token to a player. A former owner keeps their games. Resolves to the
 * player's id, or to "changed" if the decision must be made again.
 */
export async function claimNickname(
  store: Store,
  claim: Claim,
): Promise<number | 'changed' | 'erased'> {
  const { nickname, userCode, ownerId } = claim;
  const id = await withIdentityLock(store.db, async (trx) => {
    // An erased name bars every letter case, but not a player who has theirs already.
    const keepsName = ownerId !== null && ownerId === claim.playerId;
    const erased = await erasedAmong(trx, [keepsName ? null : nicknameHash(nickname), userCode]);
    if (erased.size > 0) return 'erased';
    if ((await recordedOwnerId(trx, nickname, true)) !== ownerId) return 'changed';
    if (ownerId !== null && ownerId !== claim.playerId) {
      await trx.updateTable('players').set({ current: false }).where('id', '=', ownerId).execute();
    }
    return writePlayer(trx, claim);
  });
  if (typeof id !== 'number') return id;
  await hintOwner(store, nickname, id);
  const playerIds = ownerId === null ? [id] : [id, ownerId];
  await uncachePlayers(store, playerIds);
  // Their teammates' cached replies have the names.
  const hashes = [nicknameHash(nickname), ...(userCode ? [userCode] : [])];
  await uncachePlayers(store, await playersWhoMet(store.db, { playerIds, hashes }));
  return id;
}

/**
 * The time, not a sequence: a restored backup would hand a sequence's ids out again, and games
 * still in Redis under them would go to the wrong player.
 */
const NEW_ID = sql<number>`greatest(
  (select max(id) + 1 from players),
  (extract(epoch from clock_timestamp()) * 1000)::bigint
)`;

async function writePlayer(
  trx: Database,
  { nickname, token, userCode, playerId, blindSpots }: Claim,
): Promise<number | 'changed'> {
  const columns = (before: PlayerState): Omit<Insertable<Tables['players']>, 'id'> => {
    const at = Math.max(Date.now(), (before.token?.at ?? 0) + 1);
    const state = mergeStates(before, { token: { at, value: token }, blindSpots });
    state.userCode = userCode ?? state.userCode;
    return {
      nickname,
      current: true,
      folded_nickname: foldNickname(nickname),
      search_key: searchKey(nickname),
      user_code: state.userCode ?? null,
      state: JSON.stringify(state),
    };
  };
  if (playerId === null) {
    const { id } = await trx
      .insertInto('players')
      .values({ id: NEW_ID, ...columns({}) })
      .returning('id')
      .executeTakeFirstOrThrow();
    return id;
  }
  const row = await trx
    .selectFrom('players')
    .select(['state', 'nickname'])
    .where('id', '=', playerId)
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!row) return 'changed';
  if (foldNickname(row.nickname) !== foldNickname(nickname)) {
    await trx
      .insertInto('former_nicknames')
      .values({ hash: nicknameHash(row.nickname), player_id: playerId })
      .onConflict((conflict) => conflict.column('hash').doUpdateSet({ player_id: playerId }))
      .execute();
  }
  await trx.updateTable('players').set(columns(row.state)).where('id', '=', playerId).execute();
  return playerId;
}
