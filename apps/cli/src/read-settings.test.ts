import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '@restat/testing';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from './read-settings.ts';

async function envFile(contents) {
  const folder = await temporaryFolder('env');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, '.env'), contents);
  return join(folder, '.env');
}

test.for([
  'ER_API_KEY=abc\nPORT=80\n',
  '\uFEFFER_API_KEY=abc\r\nPORT=80\r\n',
  `# mine\nexport ER_API_KEY="abc" # personal\n\n  PORT = '80'`,
])('%j reads like a clean file', async (text) => {
  expect(readSettings({}, await envFile(text))).toEqual({ ER_API_KEY: 'abc', PORT: '80' });
});

test('a UTF-16 file is refused, rather than read as having no key', async () => {
  const file = await envFile(Buffer.from('\uFEFFER_API_KEY=abc', 'utf16le'));
  expect(() => readSettings({}, file)).toThrow('as UTF-8');
});

test('the environment wins over the file, unless it is blank', async () => {
  const file = await envFile('PORT=80\nER_API_KEY=abc');
  expect(readSettings({ PORT: '81', ER_API_KEY: '' }, file)).toEqual({
    PORT: '81',
    ER_API_KEY: 'abc',
  });
});

test('DEMO_ settings apply only without a key', () => {
  const env = { DATABASE_URL: 'real', DEMO_DATABASE_URL: 'demo' };
  expect(readSettings({ ...env, ER_API_KEY: ' ' }, 'no-file').DATABASE_URL).toBe('demo');
  expect(readSettings({ ...env, ER_API_KEY: 'abc' }, 'no-file').DATABASE_URL).toBe('real');
});
