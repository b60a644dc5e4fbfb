import { resolve } from 'node:path';
import { findProgram, freePort } from '@restat/local-servers';
import { repositoryPath } from './repository.ts';
import { temporaryFolder } from './restartable-server.ts';
import { runNginx, type TestNginx } from './run-nginx.ts';

export interface NginxRtmpOptions {
  /** Hooks go to these loopback ports in turn. */
  apiPorts: number[];
  hookSecret: string;
  /** The addresses that may watch. */
  playFrom?: string;
}

/** Debian's nginx-rtmp on loopback, started as the compose profile starts it. */
export async function startNginxRtmp(
  options: NginxRtmpOptions,
): Promise<TestNginx & { rtmpUrl: string }> {
  const nginx = await findProgram('nginx');
  const folder = await temporaryFolder('rtmp');
  const port = await freePort();
  const servers = options.apiPorts.map((apiPort) => `server 127.0.0.1:${apiPort} max_fails=0;`);
  const env = {
    ...nginx.env,
    NGINX: nginx.path,
    RTMP_MODULE: resolve(nginx.path, '../../lib/nginx/modules/ngx_rtmp_module.so'),
    RTMP_LISTEN: `127.0.0.1:${port}`,
    RTMP_PLAY_FROM: options.playFrom,
    RELAY_PORT: String(await freePort()),
    RUN_FOLDER: folder,
    API_ADDRESS: 'replicas',
    API_UPSTREAM: `upstream replicas { ${servers.join(' ')} }`,
    HOOK_SECRET: options.hookSecret,
  };
  const command = ['/bin/sh', repositoryPath('deploy/nginx-rtmp.sh')];
  const server = await runNginx({ command, env, folder, port });
  return { ...server, rtmpUrl: `rtmp://127.0.0.1:${port}/live` };
}
