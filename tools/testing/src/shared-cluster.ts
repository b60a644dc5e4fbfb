import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestServer } from './restartable-server.ts';
import { startPostgres } from './start-postgres.ts';

/**
 * Vitest's global setup. Test files ask over HTTP for the cluster that they share, so that a run
 * which needs no Postgres starts none.
 */
export async function setup(): Promise<() => Promise<void>> {
  let cluster: Promise<TestServer> | undefined;
  const server = createServer((_request, response) => {
    cluster ??= startPostgres({ args: ['-c', 'max_connections=300'] });
    cluster.then(
      ({ url }) => response.end(url),
      (error: Error) => response.writeHead(500).end(error.message),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  process.env.RESTAT_TEST_CLUSTER = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return async () => {
    server.close();
    await (await cluster)?.stop();
  };
}

export async function sharedClusterUrl(): Promise<string> {
  const address = process.env.RESTAT_TEST_CLUSTER;
  if (!address) throw new Error('The shared cluster exists only under vitest: use startPostgres.');
  const response = await fetch(address);
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}
