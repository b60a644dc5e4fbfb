import { type Database, type ErasedPerson, nicknameHash } from '@restat/db';
import { changeMatches, erasePerson, withMatches } from '@restat/matches';
import { lockStates, uncachePlayers } from '@restat/players';
import { eachDespiteErrors, rollupsOf, type Services } from '@restat/work';
import { sql } from 'kysely';

/** Each step holds up the flush, so it is short. */
const MATCHES_A_STEP = 20;

/** Deletes a person's players, and marks the person for scrubbing. */
export async function hide(
  trx: Database,
  person: ErasedPerson,
  { nameHash, gameIds = [] }: { nameHash?: string; gameIds?: number[] } = {},
): Promise<void> {
  // In the flush's order, so that the two cannot deadlock.
  await lockStates(trx, person.playerIds);
  await sql`
    with gone as (delete from players where id = any(${person.playerIds}::bigint[]) returning id)
    insert into erased_players table gone on conflict do nothing
  `.execute(trx);
  await trx
    .insertInto('unscrubbed_people')
    .values({
      person: JSON.stringify(person),
      game_ids: JSON.stringify(gameIds),
      name_hash: nameHash,
    })
    .execute();
}

/** Bars hashes along with a barred nickname, so that they are lifted with it. */
export async function addBars(
  trx: Database,
  nameHash: string | null,
  hashes: string[],
): Promise<void> {
  await sql`
    insert into erasures (hash, player_id, name_hash)
    select unnest(${hashes}::text[]), (select player_id from erasures where hash = ${nameHash}), ${nameHash}
    on conflict do nothing
  `.execute(trx);
}

export function removeFromFeatures(services: Services, person: ErasedPerson): Promise<void> {
  return eachDespiteErrors(services.features, async ({ erase }) => erase?.remove(services, person));
}

/** The games that are this person's, or that name them. */
export async function gamesOfPerson(
  db: Database,
  { hashes, playerIds }: ErasedPerson,
  limit: number | null = null,
): Promise<number[]> {
  const { rows } = await sql<{ game_id: number }>`
    select game_id from player_seats where player_id = any(${playerIds}::bigint[])
    union all select game_id from participants where nickname_hash = any(${hashes}::text[])
    union all select game_id from participants where user_code_hash = any(${hashes}::text[])
    limit ${limit}
  `.execute(db);
  return rows.map(({ game_id }) => game_id);
}

export async function isBeingScrubbed(db: Database, nickname: string): Promise<boolean> {
  const marks = db.selectFrom('unscrubbed_people').select('id');
  return (await marks.where('name_hash', '=', nicknameHash(nickname)).execute()).length > 0;
}

/** Scrubs a few matches of each erased person. Resolves to how many people there were. */
export async function scrubSome(services: Services): Promise<number> {
  const { db } = services.store;
  const marks = await db.selectFrom('unscrubbed_people').select(['id', 'person']).execute();
  await eachDespiteErrors(marks, async ({ id, person }) => {
    if (await scrubMatches(services, id)) return;
    // Again, in case the process that erased them died before it got that far.
    await removeFromFeatures(services, person);
    await db.deleteFrom('unscrubbed_people').where('id', '=', id).execute();
    services.log.info('scrubbing has ended');
  });
  return marks.length;
}

export async function finishScrubbing(services: Services): Promise<void> {
  while ((await scrubSome(services)) > 0);
}

/** Resolves to whether any match was left to scrub. */
async function scrubMatches({ store, features }: Services, id: number): Promise<boolean> {
  const changes = await withMatches(store.analytics, async (trx) => {
    const mark = await trx
      .selectFrom('unscrubbed_people')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirst();
    if (!mark) return [];
    const { person, game_ids: listed, name_hash: nameHash } = mark;
    const gameIds =
      listed.length > 0
        ? listed.splice(0, MATCHES_A_STEP)
        : await gamesOfPerson(trx, person, MATCHES_A_STEP);
    if (gameIds.length === 0) return [];

    const erasedRows: string[] = [];
    const changes = await changeMatches(trx, rollupsOf(features), gameIds, (match) => {
      erasedRows.push(...erasePerson(match, person));
    });
    // An old lobby can name them by a former nickname alone.
    await addBars(trx, nameHash, erasedRows);
    await trx
      .updateTable('unscrubbed_people')
      .set({ game_ids: JSON.stringify(listed) })
      .where('id', '=', id)
      .execute();
    return changes;
  });
  // Once these matches are scrubbed, nothing tells whose cached replies may still name the person.
  const seats = changes.flatMap(({ after }) => after.player_seats);
  await uncachePlayers(
    store,
    seats.map(({ player_id }) => player_id),
  );
  return changes.length > 0;
}
