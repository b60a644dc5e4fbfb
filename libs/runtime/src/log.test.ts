import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('writes every line before an exit, even more than a pipe holds', async () => {
  const contents = `
    import { createLog } from './log.ts';
    const log = createLog('worker', { LOG_LEVEL: 'info' });
    for (let line = 0; line < 5000; line++) log.info({ line }, 'job ran');
    log.fatal('unexpected error');
    process.exit(1);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    bundle: true,
    platform: 'node',
    write: false,
  });
  const child = spawn(process.execPath, { stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end(outputFiles[0].text);
  const lines = (await text(child.stdout)).trim().split('\n');
  expect(lines).toHaveLength(5001);
  expect(JSON.parse(lines.at(-1))).toMatchObject({ level: 'fatal', msg: 'unexpected error' });
});
