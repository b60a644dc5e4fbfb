import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Env, RoleProcess } from '@restat/e2e';
import { WebSocket } from 'undici';

/** A folder. When set, a suite leaves there a CPU profile of each role, without its warm-up. */
const FOLDER = process.env.BENCH_PROFILE;

export const PROFILER_ENV: Env = FOLDER ? { NODE_OPTIONS: '--inspect=127.0.0.1:0' } : {};

async function startProfile(role: RoleProcess): Promise<() => Promise<unknown>> {
  const socket = new WebSocket(/ws:\/\/[^\s"]+/.exec(role.output())?.[0] ?? '');
  await once(socket, 'open');
  let id = 0;
  async function ask(method: string): Promise<{ profile?: unknown }> {
    socket.send(JSON.stringify({ id: ++id, method }));
    const [{ data }] = (await once(socket, 'message')) as [{ data: string }];
    return (JSON.parse(data) as { result: { profile?: unknown } }).result;
  }
  await ask('Profiler.enable');
  await ask('Profiler.start');
  return async () => {
    const { profile } = await ask('Profiler.stop');
    socket.close();
    return profile;
  };
}

export async function profiled<Result>(
  name: string,
  roles: RoleProcess[],
  run: () => Promise<Result>,
): Promise<Result> {
  if (!FOLDER) return run();
  const stops = await Promise.all(roles.map(startProfile));
  const result = await run();
  await mkdir(FOLDER, { recursive: true });
  for (const [index, stop] of stops.entries()) {
    const file = join(FOLDER, `${name}-${roles[index]?.role}.cpuprofile`);
    await writeFile(file, JSON.stringify(await stop()));
  }
  return result;
}
