import { open, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Readable } from 'node:stream';
import {
  checkBackup,
  listLaterBackups,
  openBackup,
  restoreBackup,
  type Restored,
} from '@restat/backup';
import { refuseNewerDatabase } from '@restat/db';
import { FEATURES } from '@restat/features';
import { describeError, FatalError, loadConfig } from '@restat/runtime';
import { withDatabase, withRedis } from '../connect.ts';
import { progressPrinter } from '../progress.ts';
import { withStores } from '../with-stores.ts';
import { describeContents } from './backup.ts';

/** `file` is `-` for standard input. */
export async function restore(
  env: NodeJS.ProcessEnv,
  file: string,
  { overwrite }: { overwrite?: boolean },
): Promise<void> {
  const backup = await openBackup(await inputOf(file));
  const { manifest } = backup;
  // Before any stores are made for the wrong kind of data.
  checkBackup(backup, loadConfig(env).source);
  const laterBackups = file === '-' ? [] : await listLaterBackups(dirname(file), manifest);

  await withStores(
    env,
    async (config) => {
      await withDatabase(config, async () => {}, refuseNewerDatabase);
      const restored = await withRedis(config, (redis) =>
        restoreBackup({ config, redis, features: FEATURES }, backup, {
          overwrite,
          laterBackups,
          onProgress: progressPrinter(),
        }).catch((error: unknown) => {
          if (error instanceof FatalError) throw error;
          throw new FatalError(`The restore stopped: ${describeError(error)}`);
        }),
      );
      console.log(`Restored the backup of ${manifest.createdAt}: ${describeContents(manifest)}.`);
      tellOfErasures(restored, manifest.createdAt);
    },
    { create: true },
  );
}

function tellOfErasures({ erased, later, knewSite }: Restored, createdAt: string): void {
  if (later) console.log(`Repeated the erasures of the later backup ${later.file}.`);
  if (erased > 0) console.log(`Left out ${erased} of those players, erased since then.`);
  if (knewSite) return;
  console.log(
    `Anyone who was erased after ${later?.createdAt ?? createdAt} is back, since these stores did not know this site. Run restat erase for each of them before you open it.`,
  );
}

async function inputOf(file: string): Promise<Readable> {
  if (file !== '-') {
    if ((await stat(file)).isDirectory())
      throw new FatalError(`${file} is a folder. Name a backup in it.`);
    return (await open(file)).createReadStream();
  }
  if (!process.stdin.isTTY) return process.stdin;
  throw new FatalError(
    'A backup cannot come from a terminal. Add < file, and give docker compose run the option -T.',
  );
}
