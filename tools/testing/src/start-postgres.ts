import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { POSTGRES_USER, prepareCluster, spawnPostgres } from '@restat/local-servers';
import { restartableServer, temporaryFolder, type TestServer } from './restartable-server.ts';

export interface TestPostgresOptions {
  /** Syncs to disk as in production. Data survives `kill()` either way. */
  durable?: boolean;
  /** Such as `['-c', 'max_connections=10']`. */
  args?: string[];
}

/** A fresh private cluster on a loopback port. `url` names its empty `postgres` database. */
export async function startPostgres(options: TestPostgresOptions = {}): Promise<TestServer> {
  const { args, durable = false } = options;
  const parent = await temporaryFolder('postgres');
  const cluster = { folder: join(parent, 'cluster'), password: randomUUID(), durable };
  const program = await prepareCluster(cluster);
  return restartableServer(
    parent,
    (port) => `postgres://${POSTGRES_USER}:${cluster.password}@127.0.0.1:${port}/postgres`,
    (port) => spawnPostgres(program, { ...cluster, port, args }),
  );
}
