import { findProgram, spawnRedis } from '@restat/local-servers';
import { restartableServer, temporaryFolder, type TestServer } from './restartable-server.ts';

export interface TestRedisOptions {
  /** Such as `['--maxmemory', '8mb']`. */
  args?: string[];
  /** Keeps an append-only file, so that data survives `kill()`. */
  persistent?: boolean;
}

/** A fresh private Redis on a loopback port. */
export async function startRedis(options: TestRedisOptions = {}): Promise<TestServer> {
  const { args, persistent = false } = options;
  const program = await findProgram('redis-server');
  const folder = await temporaryFolder('redis');
  return restartableServer(
    folder,
    (port) => `redis://127.0.0.1:${port}`,
    (port) => spawnRedis(program, { folder, port, persistent, args }),
  );
}
