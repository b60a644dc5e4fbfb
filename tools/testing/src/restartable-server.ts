import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, type ChildServer } from '@restat/local-servers';

export interface TestServer {
  url: string;
  port: number;
  /** Of the current process. */
  readonly pid: number;
  /** Ends it for good and deletes its data. */
  stop(): Promise<void>;
  /** kill -9; the data stays. */
  kill(): Promise<void>;
  /** Starts it again on the same port and data. */
  start(): Promise<void>;
}

export function temporaryFolder(name: string): Promise<string> {
  return mkdtemp(join(tmpdir(), `restat-${name}-`));
}

export async function restartableServer(
  folder: string,
  url: (port: number) => string,
  spawn: (port: number) => ChildServer,
): Promise<TestServer> {
  const port = await freePort();
  let child = spawn(port);
  await child.ready;
  return {
    url: url(port),
    port,
    get pid() {
      return child.pid;
    },
    kill: () => child.kill(),
    async start() {
      await child.stop();
      child = spawn(port);
      await child.ready;
    },
    async stop() {
      await child.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
