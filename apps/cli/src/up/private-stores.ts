import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as local from '@restat/local-servers';
import { type Config, FatalError } from '@restat/runtime';
import pg from 'pg';
import { newSecret, privateFolder, writePrivateFile } from './data-folder.ts';
import { machineMb, storeSizes } from './store-sizes.ts';
import type { Supervisor } from './supervisor.ts';

const DATABASE = 'restat';

interface Access {
  port: number;
  password: string;
}

/** Starts the stores that the settings do not name, and returns the settings that go with them. */
export async function startPrivateStores(
  supervisor: Supervisor,
  config: Config,
  env: NodeJS.ProcessEnv,
): Promise<NodeJS.ProcessEnv> {
  const find = { env, onProgress: supervisor.say };
  const sizes = storeSizes(machineMb(), env.MAX_BACKLOG_MB ? config.MAX_BACKLOG_MB : undefined);
  // Demo and real data each have a Redis and a Postgres of their own.
  const folder = (): string => privateFolder(supervisor.folder, config.source);
  return {
    ...(!config.DATABASE_URL && {
      DATABASE_URL: await startPostgres(supervisor, folder(), find, sizes.postgresArgs),
    }),
    ...(!config.REDIS_URL && {
      REDIS_URL: await startRedis(supervisor, folder(), find, sizes.redisArgs),
      MAX_BACKLOG_MB: String(sizes.backlogMb),
    }),
  };
}

async function startRedis(
  supervisor: Supervisor,
  parent: string,
  find: local.FindOptions,
  args: string[],
): Promise<string> {
  const program = await local.findProgram('redis-server', find);
  const folder = privateFolder(parent, 'redis');
  const access = await keptAccess(folder, local.REDIS_PID_FILE, 'SIGTERM');
  const repair = await local.repairAppendOnlyFile(program, folder);
  if (repair) supervisor.say(repair);
  await supervisor.start({
    Redis: (onLine) =>
      local.spawnRedis(program, { ...access, folder, persistent: true, args, onLine }),
  });
  return `redis://default:${access.password}@127.0.0.1:${access.port}`;
}

async function startPostgres(
  supervisor: Supervisor,
  parent: string,
  find: local.FindOptions,
  args: string[],
): Promise<string> {
  const folder = join(parent, 'postgres');
  const access = await keptAccess(folder, 'postmaster.pid', 'SIGINT');
  const cluster = { ...access, folder, durable: true };
  const program = await local.prepareCluster(cluster, find);
  await supervisor.start({
    Postgres: (onLine) => local.spawnPostgres(program, { ...cluster, args, onLine }),
  });
  const server = `postgres://${local.POSTGRES_USER}:${access.password}@127.0.0.1:${access.port}`;
  await ensureDatabase(`${server}/postgres`);
  return `${server}/${DATABASE}`;
}

/** A store keeps its password, and its port while that is free, in a file beside its folder. */
async function keptAccess(
  folder: string,
  pidFile: string,
  stopSignal: NodeJS.Signals,
): Promise<Access> {
  const file = `${folder}.json`;
  const access = existsSync(file)
    ? readAccess(file)
    : { port: await local.freePort(), password: newSecret() };
  await local.endLeftover(join(folder, pidFile), access.port, stopSignal);
  if (!(await local.isPortFree(access.port))) access.port = await local.freePort();
  writePrivateFile(file, JSON.stringify(access));
  return access;
}

function readAccess(file: string): Access {
  const text = readFileSync(file, 'utf8');
  try {
    return JSON.parse(text) as Access;
  } catch {
    throw new FatalError(
      `${file} is damaged, and it held a store's password. Put back a copy of it, or restore a backup into a new DATA_DIR.`,
    );
  }
}

async function ensureDatabase(url: string): Promise<void> {
  const client = new pg.Client({ connectionString: url, ssl: false });
  await client.connect();
  try {
    const { rowCount } = await client.query('select from pg_database where datname = $1', [
      DATABASE,
    ]);
    if (rowCount === 0) await client.query(`create database ${DATABASE}`);
  } finally {
    await client.end();
  }
}
