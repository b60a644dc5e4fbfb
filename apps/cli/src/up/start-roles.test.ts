import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as testing from '@restat/testing';
import { expect, onTestFinished, test } from 'vitest';

const OLD_MB = 200;
/** Makes each process write its heap limit to a file named after its bundle. */
const REPORT = `import fs from 'node:fs'; import path from 'node:path'; import v8 from 'node:v8';
  const limitMb = v8.getHeapStatistics().heap_size_limit / 2 ** 20;
  fs.writeFileSync(path.basename(process.argv[1]), String(limitMb));`;

test.each([
  ["caps each process's young generation", '', 8],
  ["gives way to the operator's own size", '--max-semi-space-size=32', 32],
])('up %s', { timeout: 60_000 }, async (_, option, semiSpaceMb) => {
  const cwd = await testing.temporaryFolder('roles');
  const [redis, database] = await Promise.all([testing.startRedis(), testing.createDatabase()]);
  const report = `--import="data:text/javascript,${encodeURIComponent(REPORT)}"`;
  const up = testing.runCommand([testing.repositoryPath('dist/restat.mjs'), 'up'], {
    cwd,
    env: {
      PATH: process.env.PATH,
      PORT: '0',
      DATA_DIR: join(cwd, 'data'),
      REDIS_URL: redis.url,
      DATABASE_URL: database.url,
      NODE_OPTIONS: `--max-old-space-size=${OLD_MB} ${report} ${option}`,
    },
  });
  onTestFinished(async () => {
    await up.end();
    await Promise.all([redis.stop(), database.drop()]);
    rmSync(cwd, { recursive: true });
  });
  await up.printed(/Ctrl-C stops/);

  const limitsMb = ['all-roles', 'simulator'].map((role) =>
    Number(readFileSync(join(cwd, `${role}.mjs`), 'utf8')),
  );
  // V8 reserves three semi-spaces.
  expect(limitsMb).toEqual(Array(2).fill(OLD_MB + 3 * semiSpaceMb));
});
