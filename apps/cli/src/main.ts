import { isOutage } from '@restat/db';
import { SetupError } from '@restat/local-servers';
import { describeError, FATAL_EXIT_CODE, FatalError } from '@restat/runtime';
import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { clearArt, importArt } from './commands/art.ts';
import { backup } from './commands/backup.ts';
import { cacheClear } from './commands/cache-clear.ts';
import { doctor } from './commands/doctor.ts';
import { printEnv } from './commands/env.ts';
import { erase, unbar } from './commands/erase.ts';
import { exportMatches, type ExportOptions, readDay } from './commands/export.ts';
import { migrate } from './commands/migrate.ts';
import { rebuild } from './commands/rebuild.ts';
import { restore } from './commands/restore.ts';
import { up } from './commands/up.ts';
import { readSettings } from './read-settings.ts';
import { bundleUrl, ROLES } from './roles.ts';
import { StopRequest } from './up/supervisor.ts';
import { withStores } from './with-stores.ts';

const restat = new Command('restat')
  .description(`${manifest.description}.\nSettings come from the environment, then from ./.env.`)
  .version(manifest.version)
  .hook('preAction', () => void Object.assign(process.env, readSettings(process.env, '.env')));

restat
  .command('up')
  .description('run everything on this machine; with no ER_API_KEY, the demo')
  .option('--stores-only', 'run only Redis and Postgres, for tools of your own')
  .action((options: { storesOnly?: boolean }) => up(process.env, options));

for (const [role, description] of Object.entries(ROLES)) {
  restat
    .command(role)
    .description(description)
    .action(() => import(bundleUrl(role).href));
}

restat
  .command('migrate')
  .description('bring the Postgres schema up to date')
  .action(() => withStores(process.env, migrate));
restat
  .command('rebuild')
  .description("work out every figure anew from the game's own rows, while the site runs")
  .option('--restart', 'start over, even if an earlier rebuild is unfinished')
  .action((options: { restart?: boolean }) =>
    withStores(process.env, (config) => rebuild(config, options)),
  );
restat
  .command('backup')
  .argument('[file]', 'a new file, a folder to make one in, or - for standard output', '.')
  .description('copy all that is stored into one file, while the site runs')
  .option('--without-strangers', 'leave out the matches that only the census has asked for')
  .action((file: string, options: { withoutStrangers?: boolean }) =>
    backup(process.env, file, options),
  );
restat
  .command('restore')
  .argument('<file>', 'a backup, or - for standard input')
  .description('go back to a backup, while the site is stopped; the erased stay erased')
  .option('--overwrite', 'replace the data that is there')
  .action((file: string, options: { overwrite?: boolean }) => restore(process.env, file, options));
restat
  .command('export')
  .argument('<folder>', 'where the files go; matches that it has already are left out')
  .description('write stored matches as Parquet files, by day and without names')
  .option('--patch <name>', 'only this patch, such as 10.3 or latest')
  .option('--from <day>', 'only from this UTC day on, such as 2026-02-19', readDay)
  .option('--to <day>', 'only up to and including this UTC day', readDay)
  .action((folder: string, options: ExportOptions) =>
    withStores(process.env, (config) => exportMatches(config, folder, options)),
  );
restat
  .command('doctor')
  .description('check the disk, the stores, the key and the roles')
  .action(() => withStores(process.env, doctor));
restat
  .command('cache')
  .description('manage the Redis cache')
  .command('clear')
  .description('empty the cache; queued work and pending games stay')
  .action(() => withStores(process.env, cacheClear));
const art = restat.command('art').description("manage the site's pictures");
art
  .command('import')
  .argument('<folder>', "the game's official fan kit, unpacked")
  .description('make small images of it for the pages, and list what could not be matched')
  .action((folder: string) => withStores(process.env, (config) => importArt(config, folder)));
art
  .command('clear')
  .description('remove every imported picture')
  .action(() => withStores(process.env, clearArt));
restat
  .command('erase')
  .argument('<nickname>')
  .description('remove a player for good, and bar their name')
  .option('--dry-run', 'only say who would be erased')
  .option('-y, --yes', 'do not ask first')
  .action((nickname: string, options: { yes?: boolean; dryRun?: boolean }) =>
    withStores(process.env, (config) => erase(config, nickname, options)),
  );
restat
  .command('unbar')
  .argument('<nickname>')
  .description('let an erased name be looked up again')
  .action((nickname: string) => withStores(process.env, (config) => unbar(config, nickname)));
restat
  .command('env')
  .description("print the running `up`'s store URLs, for a shell's eval")
  .action(() => printEnv(process.env));

try {
  await restat.parseAsync();
} catch (error) {
  // A signal is how `up` ends, but it leaves any other command unfinished.
  if (error instanceof StopRequest) process.exit(restat.args[0] === 'up' ? 0 : 1);
  // Only an unexpected error is printed with its stack.
  if (!isOutage(error)) throw error;
  const message = describeError(error);
  console.error(message);
  if (/no space left|quota exceeded|EDQUOT/i.test(message))
    console.error('The disk is full. Make room, then run this again.');
  process.exit(error instanceof FatalError || error instanceof SetupError ? FATAL_EXIT_CODE : 1);
}
