import { type Database, nicknameHash } from '@restat/db';
import { hide } from '@restat/erasure';
import { sql } from 'kysely';

/**
 * Notes whom a store has erased. The function that it resolves to hides them in whatever has
 * taken that store's place, and resolves to the number of players that it removed.
 */
export async function noteErasures(db: Database): Promise<() => Promise<number>> {
  await sql`
    lock table erasures in exclusive mode;
    create temporary table noted_erasures on commit drop as table erasures;
    create temporary table noted_erased on commit drop as table erased_players;
    create temporary table noted_players on commit drop as select id from players
  `.execute(db);

  return async () => {
    const barred = await sql<{ hash: string }>`
      insert into erasures table noted_erasures on conflict do nothing returning hash
    `.execute(db);
    await sql`insert into erased_players table noted_erased on conflict do nothing`.execute(db);
    const hashes = new Set(barred.rows.map(({ hash }) => hash));

    // Whoever was still stored has not been erased, even if a barred name is or was theirs.
    const { rows: gone } = await sql<{
      id: number;
      nickname: string;
      user_code: string | null;
      erased: boolean;
    }>`
      select id, nickname, user_code, id in (table erased_players) as erased from players
      where not exists (select from noted_players where id = players.id)
    `.execute(db);
    const playerIds = gone.flatMap(({ id, nickname, user_code, erased }) =>
      erased || hashes.has(nicknameHash(nickname)) || hashes.has(user_code ?? '') ? id : [],
    );
    await hide(db, { hashes: [...hashes], playerIds });
    return playerIds.length;
  };
}
