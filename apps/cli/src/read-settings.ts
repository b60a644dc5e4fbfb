import { existsSync, readFileSync } from 'node:fs';
import { FatalError } from '@restat/runtime';
import { parse } from 'dotenv';

/**
 * The environment over the file's settings; a blank one counts as unset. With no key, `DEMO_X`
 * replaces `X`: that is how one compose file keeps the demo in stores of its own.
 */
export function readSettings(env: NodeJS.ProcessEnv, file: string): NodeJS.ProcessEnv {
  const settings = { ...withoutBlanks(readEnvFile(file)), ...withoutBlanks(env) };
  if (settings.ER_API_KEY) return settings;
  const demo = Object.entries(settings).flatMap(([name, value]) =>
    name.startsWith('DEMO_') ? [[name.slice('DEMO_'.length), value]] : [],
  );
  return { ...settings, ...Object.fromEntries(demo) };
}

export function withoutBlanks(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
}

function readEnvFile(file: string): NodeJS.ProcessEnv {
  if (!existsSync(file)) return {};
  try {
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    throw new FatalError(`Cannot read ${file} as UTF-8 text: ${(error as Error).message}`);
  }
}
