import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spawnServer } from '@restat/local-servers';

export interface TestNginx {
  /** Everything that it has logged. */
  logs(): string;
  stop(): Promise<void>;
}

export interface NginxOptions {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Deleted when it stops. */
  folder: string;
  port: number;
}

/** Runs a command that becomes nginx, and resolves when `port` accepts connections. */
export async function runNginx({ command, env, folder, port }: NginxOptions): Promise<TestNginx> {
  // nginx opens /dev/stdout, which fails on the sockets that Node uses for pipes.
  const logFile = join(folder, 'output.log');
  writeFileSync(logFile, '');
  const child = spawnServer({
    name: 'nginx',
    path: '/bin/sh',
    args: ['-c', 'exec "$@" >>"$0" 2>&1', logFile, ...command],
    env,
    readyLine: /^$/,
    stopSignal: 'SIGTERM',
  });
  const logs = (): string => readFileSync(logFile, 'utf8');
  let running = true;
  child.ready.catch(() => (running = false));
  while (!(await accepts(port))) {
    if (!running) throw new Error(`nginx stopped:\n${logs()}`);
    await sleep(20);
  }
  return {
    logs,
    async stop() {
      await child.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
