import { spawnServer, type ChildServer } from './child-server.ts';
import type { Program } from './find-program.ts';

export const REDIS_PID_FILE = 'redis.pid';

export interface RedisOptions {
  folder: string;
  port: number;
  password?: string;
  /** Keeps an append-only file in `folder`. */
  persistent: boolean;
  /** Command-line settings, which override ours. */
  args?: string[];
  onLine?: (line: string) => void;
}

/** Runs Redis on loopback, evicting only keys that have a time to live. */
export function spawnRedis(program: Program, options: RedisOptions): ChildServer {
  const settings = [
    'bind 127.0.0.1',
    `port ${options.port}`,
    `pidfile ${REDIS_PID_FILE}`,
    'save ""',
    `appendonly ${options.persistent ? 'yes' : 'no'}`,
    'maxmemory 1gb',
    'maxmemory-policy volatile-lru',
    `requirepass ${JSON.stringify(options.password ?? '')}`,
  ];
  return spawnServer({
    ...program,
    name: 'Redis',
    args: ['-', ...(options.args ?? [])],
    input: `${settings.join('\n')}\n`,
    cwd: options.folder,
    readyLine: /Ready to accept connections/,
    onLine: options.onLine,
    stopSignal: 'SIGTERM',
  });
}
