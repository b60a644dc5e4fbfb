import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { spawnServer, type ChildServer, type ChildServerOptions } from './child-server.ts';
import { findProgram, type FindOptions, type Program } from './find-program.ts';
import { isRoot } from './folders.ts';
import { SetupError } from './setup-error.ts';

export const POSTGRES_USER = 'restat';
const NOBODY = 65_534;

export interface ClusterOptions {
  folder: string;
  /** Without one, every local user may connect. */
  password?: string;
  /** Off, a power cut can corrupt the cluster. */
  durable: boolean;
}

export interface PostgresOptions extends ClusterOptions {
  port: number;
  args?: string[];
  onLine?: (line: string) => void;
}

type Access = Pick<ChildServerOptions, 'cwd' | 'uid' | 'gid' | 'descriptor'> & { path: string };

/** Creates the cluster unless it exists, and returns the server that can run it. */
export async function prepareCluster(
  options: ClusterOptions,
  find: FindOptions = {},
): Promise<Program> {
  const versionFile = join(options.folder, 'PG_VERSION');
  if (fs.existsSync(versionFile)) {
    return findProgram('postgres', {
      ...find,
      major: Number(fs.readFileSync(versionFile, 'utf8')),
    });
  }
  const program = await findProgram('postgres', find);
  find.onProgress?.('Creating the Postgres cluster');
  // Built aside, so that an interrupted run leaves no half of a cluster.
  const partial = `${options.folder}.partial`;
  fs.rmSync(partial, { recursive: true, force: true });
  fs.mkdirSync(partial, { mode: 0o700 });
  await initdb(program, { ...options, folder: partial });
  fs.renameSync(join(partial, 'data'), options.folder);
  fs.rmSync(partial, { recursive: true });
  return program;
}

export function spawnPostgres(program: Program, options: PostgresOptions): ChildServer {
  const settings = [
    'listen_addresses=127.0.0.1',
    `port=${options.port}`,
    'unix_socket_directories=',
    ...(options.durable ? [] : ['fsync=off', 'full_page_writes=off']),
  ];
  return withAccess(options.folder, ({ path, ...access }) =>
    spawnServer({
      ...program,
      ...access,
      name: 'Postgres',
      // Otherwise glibc lets each connection keep the memory of its largest query.
      env: { ...program.env, LC_ALL: 'C', MALLOC_TRIM_THRESHOLD_: '1048576' },
      args: ['-D', path, ...settings.flatMap((line) => ['-c', line]), ...(options.args ?? [])],
      readyLine: /database system is ready to accept connections/,
      onLine: options.onLine,
      // The fast shutdown: SIGTERM would wait for every client to leave.
      stopSignal: 'SIGINT',
    }),
  );
}

async function initdb(
  program: Program,
  { folder, password, durable }: ClusterOptions,
): Promise<void> {
  fs.writeFileSync(join(folder, 'password'), password ?? 'unused');
  const child = withAccess(folder, ({ path, descriptor, ...access }) =>
    spawn(
      join(dirname(fs.realpathSync(program.path)), 'initdb'),
      [
        `--pgdata=${path}/data`,
        `--username=${POSTGRES_USER}`,
        `--pwfile=${path}/password`,
        `--auth=${password ? 'scram-sha-256' : 'trust'}`,
        '--encoding=UTF8',
        '--locale=C',
        ...(durable ? [] : ['--no-sync']),
      ],
      {
        ...access,
        env: { ...program.env, LC_ALL: 'C' },
        stdio: ['ignore', 'ignore', 'pipe', descriptor ?? 'ignore'],
      },
    ),
  );
  const [[code], errors] = await Promise.all([once(child, 'close'), text(child.stderr!)]).catch(
    (error: Error) => [[1], error.message] as const,
  );
  if (code !== 0) throw new SetupError(`Postgres's initdb failed: ${errors}`);
}

/**
 * Postgres refuses root, so for root it runs as an unprivileged user. That user is handed the folder
 * as an open descriptor, so the folders above it, such as root's home, can stay closed.
 */
function withAccess<T>(folder: string, start: (access: Access) => T): T {
  if (!isRoot()) return start({ path: folder, cwd: '/' });
  if (fs.statSync(folder).uid === 0) {
    for (const entry of ['.', ...fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })]) {
      fs.lchownSync(join(folder, entry), NOBODY, NOBODY);
    }
  }
  const { uid, gid } = fs.statSync(folder);
  const descriptor = fs.openSync(folder, 'r');
  try {
    return start({ path: '/proc/self/fd/3', cwd: '/', uid, gid, descriptor });
  } finally {
    fs.closeSync(descriptor);
  }
}
