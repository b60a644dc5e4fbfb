import type { RoleProcess } from '@restat/e2e';
import { MANY_GAMES } from '../load.ts';
import { eventually } from '../patience.ts';
import {
  expectRenewed,
  type Fault,
  type HeldRenewal,
  holdRenewal,
  recover,
  type Scene,
  storedVisitor,
} from '../scene.ts';
import { stopGracefully } from './stop-gracefully.ts';

/** A worker in the middle of a renewal. The other one is frozen while that is claimed. */
async function busyWorker(scene: Scene): Promise<{ victim: RoleProcess; held: HeldRenewal }> {
  const visitor = await storedVisitor(scene);
  const [victim, other] = scene.random.shuffle(scene.stack.running('worker'));
  other!.signal('SIGSTOP');
  const held = await holdRenewal(scene, visitor).finally(() => other!.signal('SIGCONT'));
  return { victim: victim!, held };
}

export const killWorker: Fault = {
  name: 'kill-worker',
  times: 7,
  async inject(scene) {
    const { victim, held } = await busyWorker(scene);
    await Promise.all([
      scene.replace(victim, 'SIGKILL'),
      scene.ledger.measure('its renewal', expectRenewed(scene, held)),
      victim.exitCode.then(held.release),
      recover(scene),
    ]);
  },
};

export const stopWorker: Fault = {
  name: 'stop-worker',
  times: 5,
  async inject(scene) {
    const { victim, held } = await busyWorker(scene);
    const stopped = stopGracefully(scene, victim);
    held.release();
    await Promise.all([stopped, expectRenewed(scene, held)]);
  },
};

/** It wakes with an old page in hand, while a newer renewal's gap is being imported. */
export const freezeWorker: Fault = {
  name: 'freeze-worker',
  times: 4,
  async inject(scene) {
    const { victim, held } = await busyWorker(scene);
    const { visitor } = held;
    victim.signal('SIGSTOP');
    held.release();
    await Promise.all([
      scene.ledger.measure('its renewal', expectRenewed(scene, held)),
      recover(scene),
    ]);

    const olderPages = scene.stack.sim.hold({ nickname: visitor.nickname, next: 'any' });
    await visitor.visit({ games: MANY_GAMES + 10 });
    const linesAsleep = victim.lines.length;
    victim.signal('SIGCONT');
    await eventually('the worker has woken', () => victim.lines.length > linesAsleep);
    await scene.load.caughtUp();
    olderPages.release();
  },
};
