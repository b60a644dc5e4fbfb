import { guardDatabaseSource, guardMigrations } from '@restat/db';
import { type Config, describeError, FatalError } from '@restat/runtime';
import { withDatabase } from '../connect.ts';

const nothing = (): Promise<string[]> => Promise.resolve([]);

const UNWRITABLE_TABLES = `
  select distinct relname as value
  from pg_class, unnest(array['select', 'insert', 'update', 'delete']) as privilege
  where relkind in ('r', 'p') and not relispartition and relname not like 'kysely%'
    and relnamespace = (select relnamespace from pg_class where oid = to_regclass('players'))
    and not has_table_privilege(oid, privilege)
  order by 1`;

export function checkPostgres(config: Config): Promise<string[]> {
  return withDatabase(config, nothing, async (query) => {
    const tables = await query(UNWRITABLE_TABLES);
    if (tables.length > 0) {
      throw new FatalError(
        `This user may not read and write ${tables.join(', ')}. Connect as the user who ran restat migrate.`,
      );
    }
    // Changes nothing, but has to reach the disk. Before the migrations there is no table to try.
    const [table] = await query("select to_regclass('source') as value");
    if (!table) return;
    await query('update source set source = source').catch((error: unknown) => {
      throw new FatalError(`Postgres refuses to write (${describeError(error)}).`);
    });
  });
}

export function checkMigrations(config: Config): Promise<string[]> {
  return withDatabase(config, nothing, async (query) => {
    await guardMigrations(query);
    await guardDatabaseSource(query, config.source, false);
  });
}
