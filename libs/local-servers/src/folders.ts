import { homedir } from 'node:os';
import { join } from 'node:path';

export function isRoot(): boolean {
  return process.getuid?.() === 0;
}

/** Where fetched programs are kept. Root's are outside its home, as Postgres runs as another user. */
export function programsFolder(env: NodeJS.ProcessEnv): string {
  const cache = isRoot() ? '/var/cache' : env.XDG_CACHE_HOME || join(homedir(), '.cache');
  return env.RESTAT_PROGRAMS_DIR || join(cache, 'restat');
}
