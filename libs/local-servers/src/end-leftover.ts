import { readFile, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isPortFree } from './free-port.ts';
import { SetupError } from './setup-error.ts';

const DEADLINE_MS = 60_000;

/**
 * Ends the server that a killed run left on a data folder, and removes its pid file. A pid alone
 * proves nothing, as a reboot hands it to another process: the server's port must be taken too.
 */
export async function endLeftover(
  pidFile: string,
  port: number,
  signal: NodeJS.Signals,
): Promise<void> {
  const pid = parseInt(await readFile(pidFile, 'utf8').catch(() => ''), 10);
  const deadline = Date.now() + DEADLINE_MS;
  while (pid > 1 && !(await isPortFree(port)) && send(pid, signal)) {
    if (Date.now() > deadline) throw new SetupError(`Process ${pid} (${pidFile}) does not stop.`);
    await sleep(100);
  }
  await rm(pidFile, { force: true });
}

function send(pid: number, signal: NodeJS.Signals): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
