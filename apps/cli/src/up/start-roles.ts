import { fileURLToPath } from 'node:url';
import { spawnServer } from '@restat/local-servers';
import type { Config } from '@restat/runtime';
import { bundleUrl } from '../roles.ts';
import type { Spawner, Supervisor } from './supervisor.ts';

/** Node 24's own size for V8's young generation adds 100 MB to a process. The Dockerfile sets this too. */
const HEAP_OPTION = '--max-semi-space-size=8';

export async function startRoles(
  supervisor: Supervisor,
  config: Config,
  settings: NodeJS.ProcessEnv,
): Promise<void> {
  function bundle(name: string, readyLine: RegExp, own?: NodeJS.ProcessEnv): Spawner {
    const env = {
      // glibc would keep a pool of freed memory for each thread.
      MALLOC_ARENA_MAX: '2',
      ...settings,
      // "ready" is an info line; the supervisor applies the level that was asked for.
      LOG_LEVEL: config.LOG_LEVEL === 'debug' ? 'debug' : 'info',
      // The last of two options wins, so the operator can choose another size.
      NODE_OPTIONS: `${HEAP_OPTION} ${settings.NODE_OPTIONS ?? ''}`,
      ...own,
    };
    return (onLine) =>
      spawnServer({
        name,
        path: process.execPath,
        args: [fileURLToPath(bundleUrl(name))],
        env,
        onLine,
        readyLine,
        stopSignal: 'SIGTERM',
        // The stores are stopping too, so it could not drain, and the next start needs its port.
        orphanSignal: 'SIGKILL',
      });
  }

  if (config.source === 'demo') {
    const { hostname, port } = new URL(config.ER_API_URL!);
    const own = { HOST: hostname, PORT: port, OPS_PORT: '' };
    await supervisor.start({ simulator: bundle('simulator', /"msg":"ready"/, own) });
  }
  // The API starts last.
  await supervisor.start({ Restat: bundle('all-roles', /"role":"api".*"msg":"ready"/) });
}
