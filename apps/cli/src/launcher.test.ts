import { rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as testing from '@restat/testing';
import { expect, onTestFinished, test } from 'vitest';

const OLD_MB = 100;
const REPORT = `import v8 from 'node:v8';
  console.log('process', process.pid, 'heap', v8.getHeapStatistics().heap_size_limit / 2 ** 20);`;

test.each([
  ['caps the young generation', '', 8],
  ["gives way to the operator's own size", '--max-semi-space-size=32', 32],
])('the restat command %s', async (_, option, semiSpaceMb) => {
  const cwd = await testing.temporaryFolder('launcher');
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const bin = join(cwd, 'my restat');
  symlinkSync(testing.repositoryPath('dist/restat.mjs'), bin);
  const report = `--import="data:text/javascript,${encodeURIComponent(REPORT)}"`;
  const NODE_OPTIONS = `--max-old-space-size=${OLD_MB} ${report} ${option}`;

  const command = testing.runCommand([bin, 'no such * $HOME'], {
    cwd,
    env: { PATH: dirname(process.execPath), NODE_OPTIONS },
  });

  expect(await command.exitCode).toBe(1);
  // The same process, so that signals reach Node. V8 reserves three semi-spaces.
  expect(command.output()).toContain(`process ${command.pid} heap ${OLD_MB + 3 * semiSpaceMb}\n`);
  expect(command.output()).toContain("unknown command 'no such * $HOME'");
});
