import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { describeError, FatalError, type Config } from '@restat/runtime';

export function dataFolder(config: Config, env: NodeJS.ProcessEnv): string {
  if (config.DATA_DIR) return config.DATA_DIR;
  const usual = process.platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  return resolve(env.XDG_DATA_HOME || join(homedir(), usual), 'restat');
}

/** Unlike `existsSync`, it throws if it may not look. */
export function exists(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Makes a folder that other users cannot enter, and returns its path. */
export function privateFolder(...segments: string[]): string {
  const path = join(...segments);
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new FatalError(`${describeError(error)}. Set DATA_DIR to a folder that you can write.`);
  }
  return path;
}

/** Replaces the file whole, even across a power cut, and closes it to other users. */
export function writePrivateFile(path: string, text: string): void {
  writeFileSync(`${path}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

export function newSecret(): string {
  return randomBytes(24).toString('hex');
}

export function keptAdminToken(folder: string): string {
  const file = join(folder, 'admin-token');
  if (!existsSync(file)) writePrivateFile(file, `${newSecret()}\n`);
  return readFileSync(file, 'utf8').trim();
}
