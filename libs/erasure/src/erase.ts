import type { ErasurePreview } from '@restat/contracts';
import {
  type Database,
  type ErasedPerson,
  formerNameBar,
  isErased,
  nicknameHash,
  rowHash,
  type Store,
  withIdentityLock,
} from '@restat/db';
import { peekPlayer, readPending } from '@restat/players';
import type { Services } from '@restat/work';
import { sql } from 'kysely';
import { type ErasedPlayer, erasureTarget, samePerson } from './erasure-target.ts';
import {
  addBars,
  finishScrubbing,
  gamesOfPerson,
  hide,
  isBeingScrubbed,
  removeFromFeatures,
} from './scrub.ts';

/*
 * An erasure has two parts. This one hides the person at once: it deletes their player, bars their
 * hashes, and marks them as unscrubbed, which every read of a match honours. It takes no lock that the
 * flush holds for long. Their matches are rewritten afterwards, in scrub.ts.
 */

/** Whom erasing a nickname is about. */
interface Target {
  person: ErasedPerson;
  /** The player whom the name finds, who may have been erased already. */
  playerId: number | null;
  /** Newest first. */
  players: ErasedPlayer[];
  /** Their games that wait for the flush. */
  pendingIds: number[];
}

async function findTarget(store: Store, db: Database, nickname: string): Promise<Target> {
  const hash = nicknameHash(nickname);
  const { playerId, userCode: seenCode } = await erasureTarget(db, nickname);
  const player = playerId === null ? null : await peekPlayer(store, playerId);
  const userCode = seenCode ?? player?.state.userCode;
  const players = await samePerson(db, nickname, playerId);
  const playerIds = [
    ...new Set([...players.map(({ id }) => id), ...(playerId === null ? [] : [playerId])]),
  ];
  const former = await db
    .selectFrom('former_nicknames')
    .select('hash')
    .where(sql<boolean>`player_id = any(${playerIds}::bigint[])`)
    .execute();
  const otherNames = [
    ...players.map((one) => nicknameHash(one.nickname)),
    ...former.map((one) => one.hash),
  ];
  const pending = await Promise.all(playerIds.map((id) => readPending(store, id)));
  const games = pending.flatMap(({ games }) => games);
  const hashes = new Set([
    hash,
    ...otherNames.filter((one) => one !== hash).map(formerNameBar),
    ...(userCode ? [userCode] : []),
    ...games.map(rowHash),
  ]);
  const pendingIds = games.map(({ gameId }) => gameId);
  return { person: { playerIds, hashes: [...hashes] }, playerId, players, pendingIds };
}

/** Who erasing a nickname would erase, for the operator to read first. Changes nothing. */
export async function describeErasure(
  services: Services,
  nickname: string,
): Promise<ErasurePreview> {
  const { store, features } = services;
  const { person, players, pendingIds } = await findTarget(store, store.db, nickname);
  const games = new Set([...(await gamesOfPerson(store.db, person)), ...pendingIds]).size;
  const erases = players.map(({ nickname, current }) =>
    current ? `The profile of ${nickname}` : `An earlier profile, under the name ${nickname}`,
  );
  if (games > 0)
    erases.push(`Their part in ${games.toLocaleString('en')} ${games === 1 ? 'game' : 'games'}`);
  for (const { erase } of features)
    erases.push(...((await erase?.describe?.(services, person)) ?? []));
  const scrubbing = await isBeingScrubbed(store.db, nickname);
  return { nickname, erases, barred: await isErased(store.db, nickname), scrubbing };
}

/** Hides a person everywhere, and bars them. The name need not be a stored player's. */
export async function erase(services: Services, nickname: string): Promise<void> {
  const { store } = services;
  const nameHash = nicknameHash(nickname);
  // On the patient pool, since it waits if the flush is storing this very player's pages.
  const person = await withIdentityLock(store.analytics, async (trx) => {
    const { person, playerId, pendingIds } = await findTarget(store, trx, nickname);
    await trx
      .insertInto('erasures')
      .values({ hash: nameHash, player_id: playerId, name_hash: nameHash })
      .onConflict((conflict) => conflict.column('hash').doUpdateSet({ player_id: playerId }))
      .execute();
    await addBars(trx, nameHash, person.hashes);
    await hide(trx, person, { nameHash, gameIds: pendingIds });
    return person;
  });
  await removeFromFeatures(services, person);
}

/** Lets an erased nickname, and all that was barred with it, be stored again. False if it was not barred. */
export async function liftBar(services: Services, nickname: string): Promise<boolean> {
  const { db } = services.store;
  // Otherwise the scrubbing would go on to take the name off whoever is stored under it next.
  if (await isBeingScrubbed(db, nickname)) await finishScrubbing(services);
  const hash = nicknameHash(nickname);
  const { numAffectedRows } = await sql`
    delete from erasures where hash = ${hash} or name_hash = ${hash}
      or player_id = (select player_id from erasures where hash = ${hash})
  `.execute(db);
  return Boolean(numAffectedRows);
}
