import { type Config, describeError, FatalError } from '@restat/runtime';
import { migrateDatabase } from '@restat/store';
import { withDatabase } from '../connect.ts';

export async function migrate(config: Config): Promise<void> {
  const ran = await withDatabase(config, (db) =>
    migrateDatabase(db).catch((error: unknown) => {
      throw new FatalError(`The migration failed, and changed nothing: ${describeError(error)}`);
    }),
  );
  console.log(ran.length > 0 ? `Migrated: ${ran.join(', ')}` : 'The database is up to date.');
}
