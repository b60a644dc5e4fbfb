import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { sharedClusterUrl } from './shared-cluster.ts';

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

/** An empty UTF-8 database in the cluster that all test files share. */
export async function createDatabase(): Promise<TestDatabase> {
  const clusterUrl = await sharedClusterUrl();
  const name = `test_${randomBytes(8).toString('hex')}`;
  await execute(clusterUrl, `create database ${name}`);
  return {
    url: new URL(name, clusterUrl).href,
    drop: () => execute(clusterUrl, `drop database if exists ${name} with (force)`),
  };
}

async function execute(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
