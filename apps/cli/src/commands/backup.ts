import { Console } from 'node:console';
import { once } from 'node:events';
import {
  accessSync,
  constants,
  createWriteStream,
  existsSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Manifest, writeBackup } from '@restat/backup';
import { guardMigrations } from '@restat/db';
import { finishScrubbing } from '@restat/erasure';
import { FEATURES } from '@restat/features';
import { flushWaiting } from '@restat/renewals';
import { type Config, describeError, FatalError, loadConfig } from '@restat/runtime';
import { withDatabase, withServices } from '../connect.ts';
import { exitOnSignal } from '../exit-on-signal.ts';
import { progressPrinter } from '../progress.ts';
import { dataFolder } from '../up/data-folder.ts';
import { withReserve } from '../up/disk-reserve.ts';
import { withStores } from '../with-stores.ts';

/** How long a running `up` may take to bring Postgres back, once there is room for it. */
const RECOVERY_MS = 30_000;

/** `target` is a new file, a folder to make one in, or `-` for standard output. */
export async function backup(
  env: NodeJS.ProcessEnv,
  target: string,
  { withoutStrangers }: { withoutStrangers?: boolean },
): Promise<void> {
  const file = target === '-' ? null : newFile(target);
  if (!file) reserveStandardOutput();

  async function run(config: Config, roomMade: boolean): Promise<void> {
    if (roomMade)
      console.log("The data folder's disk is full: borrowing its reserve for this backup");
    await checkDatabase(config, roomMade ? RECOVERY_MS : 0);
    const onProgress = progressPrinter();
    const write = async (output: Writable): Promise<Manifest> => {
      await storePending(config, onProgress);
      const scrub = (): Promise<void> => withServices(config, finishScrubbing);
      return writeBackup({ databaseUrl: config.DATABASE_URL!, features: FEATURES, scrub }, output, {
        withoutStrangers,
        onProgress,
      });
    };
    const manifest = await (file ? intoFile(file, write) : write(process.stdout));
    const where = file ? ` to ${file} (${(statSync(file).size / 1e6).toFixed(1)} MB)` : '';
    console.log(`Backed up ${describeContents(manifest)}${where}.`);
  }

  await withReserve(dataFolder(loadConfig(env), env), (roomMade) =>
    withStores(env, (config) => run(config, roomMade)),
  );
}

async function checkDatabase(config: Config, patienceMs: number): Promise<void> {
  for (const deadline = Date.now() + patienceMs; ; await sleep(500)) {
    try {
      return await withDatabase(config, async () => {}, guardMigrations);
    } catch (error) {
      if (Date.now() >= deadline) throw error;
    }
  }
}

/** A backup matters most when the stores are failing, so it is made even if this step fails. */
async function storePending(config: Config, onProgress: (line: string) => void): Promise<void> {
  await withServices(config, (services) =>
    flushWaiting(services, (left) => onProgress(`Storing pending games: ${left} entries left`)),
  ).catch((error: unknown) => {
    console.log(`The backup will lack the games that wait in Redis: ${describeError(error)}`);
  });
}

export function describeContents({ tables, strangersBefore }: Manifest): string {
  const count = (table: string, one: string): string => {
    const rows = tables.find(({ name }) => name === table)?.rows ?? 0;
    return `${rows.toLocaleString('en')} ${rows === 1 ? one : table}`;
  };
  const lacking = strangersBefore ? " (without strangers' matches)" : '';
  return `${count('players', 'player')} and ${count('matches', 'match')}${lacking}`;
}

function newFile(target: string): string {
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '');
  const isFolder =
    target.endsWith('/') || statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, `restat-${time}.backup`) : target;
  if (existsSync(file)) throw new FatalError(`${file} exists. Name another file, or remove it.`);
  if (!existsSync(dirname(file))) throw new FatalError(`There is no folder ${dirname(file)}.`);
  accessSync(resolve(dirname(file)), constants.W_OK);
  return file;
}

function reserveStandardOutput(): void {
  if (process.stdout.isTTY) {
    throw new FatalError(
      'A backup cannot go to a terminal. Add > file, and give docker compose exec the option -T.',
    );
  }
  globalThis.console = new Console(process.stderr);
}

/** The file gets its name only once it is whole. It is private, as it holds webhooks. */
async function intoFile<T>(file: string, write: (output: Writable) => Promise<T>): Promise<T> {
  const partial = `${file}.${process.pid}.partial`;
  const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
  await once(output, 'open');
  process.once('exit', () => rmSync(partial, { force: true }));
  exitOnSignal();
  const result = await write(output);
  renameSync(partial, file);
  return result;
}
