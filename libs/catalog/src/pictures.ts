import { createHash } from 'node:crypto';
import { type Database, writeDocument } from '@restat/db';
import type { PictureIndex, PictureKind } from '@restat/stats';
import { sql } from 'kysely';

declare module '@restat/db' {
  interface Tables {
    pictures: { kind: PictureKind; code: string; image: Buffer };
  }
}

export interface Picture {
  kind: PictureKind;
  code: string;
  image: Buffer;
}

export function loadPictures(db: Database): Promise<Picture[]> {
  return db.selectFrom('pictures').selectAll().orderBy('kind').orderBy('code').execute();
}

/** Adds pictures, each in place of any that its thing had. */
export function savePictures(db: Database, pictures: readonly Picture[]): Promise<PictureIndex> {
  return changePictures(db, async (transaction) => {
    for (const picture of pictures) {
      await transaction
        .insertInto('pictures')
        .values(picture)
        .onConflict((conflict) =>
          conflict.columns(['kind', 'code']).doUpdateSet({ image: picture.image }),
        )
        .execute();
    }
  });
}

export async function clearPictures(db: Database): Promise<void> {
  await changePictures(db, (transaction) => transaction.deleteFrom('pictures').execute());
}

/** The index changes with the table, so it never lists a picture that is not there. */
function changePictures(
  db: Database,
  change: (transaction: Database) => Promise<unknown>,
): Promise<PictureIndex> {
  return db.transaction().execute(async (transaction) => {
    await sql`lock table pictures in exclusive mode`.execute(transaction);
    await change(transaction);
    const hash = createHash('sha256');
    const codes: PictureIndex['codes'] = {};
    for (const { kind, code, image } of await loadPictures(transaction)) {
      hash.update(`${kind}/${code}`).update(image);
      (codes[kind] ??= []).push(code);
    }
    const index = { version: hash.digest('hex').slice(0, 12), codes };
    await writeDocument(transaction, 'pictures', index);
    return index;
  });
}
