import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '@restat/runtime';
import { temporaryFolder } from '@restat/testing';
import { expect, it, onTestFinished } from 'vitest';
import { noteStart, refuseUnmeantDemo } from './meant-data.ts';

const KEY = { ER_API_KEY: 'key' };

async function folderWith(...sources) {
  const folder = await temporaryFolder('meant');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const source of sources) mkdirSync(join(folder, source));
  const command = (env, settings) => () =>
    refuseUnmeantDemo(folder, loadConfig(env), settings && { pid: 1, settings });
  return { folder, command };
}

it('takes the demo to be meant in the folder that it was started from, or by DATA_DIR', async () => {
  const { folder, command } = await folderWith('demo');
  expect(command({})).toThrow('would act on the demo');
  expect(command({ DATA_DIR: folder })).not.toThrow();
  noteStart(folder, loadConfig({}));
  expect(command({})).not.toThrow();
  writeFileSync(join(folder, 'demo-started-in'), '/elsewhere');
  expect(command({}, {})).toThrow('would act on the demo');
});

it('asks for the key once real data has run, unless a running up has it', async () => {
  const { folder, command } = await folderWith('demo', 'real');
  for (const env of [{}, KEY]) noteStart(folder, loadConfig(env));
  expect(command({ DATA_DIR: folder })).toThrow('holds real data');
  expect(command({}, KEY)).not.toThrow();
  expect(command(KEY)).not.toThrow();
  expect(command(KEY, {})).toThrow('runs the demo');
});
