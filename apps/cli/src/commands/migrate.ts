import { migrateDatabase } from '@restat/backup';
import { refuseNewerDatabase } from '@restat/db';
import { FEATURES } from '@restat/features';
import { type Config, describeError, FatalError } from '@restat/runtime';
import { withDatabase } from '../connect.ts';
import { progressPrinter } from '../progress.ts';

export async function migrate(config: Config): Promise<void> {
  const ran = await withDatabase(
    config,
    (db) =>
      migrateDatabase(db, FEATURES, progressPrinter()).catch((error: unknown) => {
        throw new FatalError(
          `The migration stopped: ${describeError(error)}\nNothing is lost. Run it again, and it goes on from there.`,
        );
      }),
    refuseNewerDatabase,
  );
  console.log(ran.length > 0 ? `Migrated: ${ran.join(', ')}` : 'The database is up to date.');
}
