import { once } from 'node:events';
import { get } from 'node:http';
import type { Socket } from 'node:net';
import type { RoleProcess } from '@restat/e2e';
import { expectRenewed, type Fault, holdRenewal, recover, storedVisitor } from '../scene.ts';
import { stopGracefully } from './stop-gracefully.ts';

const QUEUED_CONNECTIONS = 10;

export const killApi: Fault = {
  name: 'kill-api',
  times: 7,
  async inject(scene) {
    const victim = scene.random.pick(scene.stack.running('api'));
    const held = await holdRenewal(scene, await storedVisitor(scene));
    const replaced = scene.replace(victim, 'SIGKILL');
    held.release();
    await Promise.all([replaced, held.visit, recover(scene)]);
  },
};

export const stopApi: Fault = {
  name: 'stop-api',
  times: 6,
  async inject(scene) {
    const victim = scene.random.pick(scene.stack.running('api'));
    const held = await holdRenewal(scene, await storedVisitor(scene));
    const queued = await queueConnections(victim);
    const stopped = stopGracefully(scene, victim);
    victim.signal('SIGCONT');
    // Half of the time the renewal outlasts the replica, whose click must then get its 202.
    const released = (scene.random.chance(1 / 2) ? victim.exitCode : Promise.resolve()).then(
      held.release,
    );
    await Promise.all([stopped, released, expectRenewed(scene, held)]);
    const failed = (await Promise.all(queued)).filter((status) => status !== 200);
    scene.ledger.check(
      'behaviour',
      failed.length === 0,
      `SIGTERM failed ${failed.length} requests that had connected but were not yet accepted`,
    );
  },
};

/**
 * Freezes a replica and sends it requests on new connections, as the proxy does. They wait in the
 * kernel, as they would for a busy process. Returns their statuses to come.
 */
async function queueConnections(api: RoleProcess): Promise<Promise<number | undefined>[]> {
  api.signal('SIGSTOP');
  const requests = Array.from({ length: QUEUED_CONNECTIONS }, () =>
    get(`${api.url}/healthz`, { agent: false }),
  );
  const statuses = requests.map(
    (request) =>
      new Promise<number | undefined>((resolve) => {
        request.on('response', (response) => resolve(response.resume().statusCode));
        request.on('error', () => resolve(undefined));
      }),
  );
  await Promise.all(
    requests.map(async (request) => {
      const [socket] = (await once(request, 'socket')) as [Socket];
      if (socket.connecting) await once(socket, 'connect');
    }),
  );
  return statuses;
}
