import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describeError, FatalError } from '@restat/runtime';
import { exists, privateFolder } from './data-folder.ts';

const SOCKET = 'up.sock';
const ANSWER_DEADLINE_MS = 10_000;

export interface RunningUp {
  pid: number;
  /** What its roles run with. Missing while its stores start. */
  settings?: NodeJS.ProcessEnv;
}

/**
 * Claims the data folder by listening on a socket in it, and returns the release. The socket also
 * tells other commands where the stores are. Unlike a pid file, it is never alive after kill -9.
 */
export async function claimDataFolder(folder: string, self: RunningUp): Promise<() => void> {
  const run = privateFolder(folder, 'run');
  const server = createServer((socket) => socket.on('error', () => {}).end(JSON.stringify(self)));
  const listen = (): Promise<unknown> =>
    once(
      within(run, () => server.listen(SOCKET)),
      'listening',
    );
  try {
    await listen();
  } catch (error) {
    const other = await askRunningUp(folder);
    if (other) {
      throw new FatalError(
        `Restat is already running on ${folder}, as process ${other.pid}. Stop it, or set DATA_DIR and PORT to others.`,
      );
    }
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw unusable(folder, error);
    rmSync(join(run, SOCKET), { force: true });
    await listen();
  }
  return () => void within(run, () => server.close());
}

export async function askRunningUp(folder: string): Promise<RunningUp | undefined> {
  const run = join(folder, 'run');
  try {
    if (!exists(join(run, SOCKET))) return undefined;
    const socket = within(run, () => connect(SOCKET));
    socket.setTimeout(ANSWER_DEADLINE_MS, () =>
      socket.destroy(new Error('the restat up on it does not answer. Is it suspended?')),
    );
    return (await json(socket)) as RunningUp;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ECONNREFUSED') return undefined;
    throw unusable(folder, error);
  }
}

function unusable(folder: string, error: unknown): FatalError {
  const closed = (error as NodeJS.ErrnoException).code === 'EACCES';
  const fix = closed ? ' Run this as the user who runs Restat.' : '';
  return new FatalError(`Cannot use the data folder ${folder} (${describeError(error)}).${fix}`);
}

/** A socket's path is limited to about 100 bytes, so it is named from inside its folder. */
function within<T>(folder: string, act: () => T): T {
  const previous = process.cwd();
  process.chdir(folder);
  try {
    return act();
  } finally {
    process.chdir(previous);
  }
}
