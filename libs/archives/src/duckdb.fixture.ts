import { rmSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { temporaryFolder } from '@restat/testing';
import { onTestFinished } from 'vitest';

type Row = Record<string, unknown>;

export async function newFolder(): Promise<string> {
  const folder = await temporaryFolder('parquet');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Runs statements in a new DuckDB, and resolves to the last one's rows. */
export async function duckdb(statements: string): Promise<Row[]> {
  // It must not download an extension.
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    threads: '1',
  });
  try {
    const connection = await instance.connect();
    return (await connection.runAndReadAll(statements)).getRowObjectsJS();
  } finally {
    instance.closeSync();
  }
}

/** The rows of a folder's files, in order, as the game would send them: a null is a key that is missing. */
export async function rowsIn(folder: string): Promise<Row[]> {
  const rows = await duckdb(`
    select to_json(one) as json from read_parquet('${folder}/*.parquet', union_by_name = true) as one`);
  return rows.map(({ json }) => {
    const entries = Object.entries(JSON.parse(json as string) as Row);
    // DuckDB adds a suffix to a name that differs from another only in letter case.
    const named = entries.map(([key, value]) => [key.replace(/_1$/, ''), value]);
    return Object.fromEntries(named.filter(([, value]) => value !== null)) as Row;
  });
}
