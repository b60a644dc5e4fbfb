import { build } from 'esbuild';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startWithClient } from './test-client.ts';

const folder = mkdtempSync(join(tmpdir(), 'restat-simulator-'));
const bundle = join(folder, 'simulator.cjs');

beforeAll(() =>
  build({
    entryPoints: [join(import.meta.dirname, 'main.ts')],
    outfile: bundle,
    bundle: true,
    platform: 'node',
  }),
);
afterAll(() => rmSync(folder, { recursive: true }));

function run(env) {
  const child = spawn(process.execPath, [bundle], { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, exited: once(child, 'exit').then(([code]) => code) };
}

test('serves the demo world, and stops on SIGTERM', async () => {
  const { child, exited } = run({ PORT: '0', ER_API_RPS: '' });
  const [line] = await once(createInterface(child.stdout), 'line');
  const { msg, port } = JSON.parse(line);
  expect(msg).toBe('ready');
  const response = await fetch(`http://127.0.0.1:${port}/v1/user/nickname?query=Hazelnut`, {
    headers: { 'x-api-key': 'demo' },
  });
  expect((await response.json()).user.nickname).toBe('Hazelnut');
  child.kill('SIGTERM');
  expect(await exited).toBe(0);
});

test('names a busy port', async () => {
  const { sim } = await startWithClient();
  const { child, exited } = run({ PORT: String(sim.port) });
  expect(await text(child.stderr)).toContain(`Port ${sim.port} is already in use`);
  expect(await exited).toBe(78);
});

test('lists every bad setting', async () => {
  const { child, exited } = run({ PORT: 'http', ER_API_RPS: '0' });
  expect(await text(child.stderr)).toMatch(/PORT: .*\n.*ER_API_RPS: /);
  expect(await exited).toBe(78);
});
