import { hostname } from 'node:os';
import type { RoleProcess } from '@restat/e2e';
import { LeaderLease } from '@restat/redis-queues';
import { LEADER_KEY } from '@restat/work';
import { eventually } from '../patience.ts';
import { type Fault, flushCaughtUp, recover, type Scene } from '../scene.ts';
import { duringFlush } from './during-flush.ts';
import { stopGracefully } from './stop-gracefully.ts';

export function leader({ stack }: Scene, other?: RoleProcess): Promise<RoleProcess> {
  return eventually('a scheduler leads', async () => {
    const holder = await LeaderLease.holder(stack.store.redis, LEADER_KEY);
    return stack
      .running('scheduler')
      .find((one) => one !== other && holder === `${hostname()}:${one.pid}`);
  });
}

function handover(scene: Scene, victim: RoleProcess): Promise<void> {
  return scene.ledger.measure('standby leads', leader(scene, victim));
}

export const killScheduler: Fault = {
  name: 'kill-scheduler',
  times: 6,
  async inject(scene) {
    const victim = await leader(scene);
    await duringFlush(scene, () => victim.signal('SIGSTOP'));
    await Promise.all([scene.replace(victim, 'SIGKILL'), handover(scene, victim), recover(scene)]);
  },
};

export const stopScheduler: Fault = {
  name: 'stop-scheduler',
  times: 5,
  async inject(scene) {
    const victim = await leader(scene);
    await Promise.all([stopGracefully(scene, victim), handover(scene, victim)]);
  },
};

/** It freezes with a batch parked and its players' rows locked, and wakes after the handover. */
export const freezeScheduler: Fault = {
  name: 'freeze-scheduler',
  times: 3,
  async inject(scene) {
    const victim = await leader(scene);
    await duringFlush(scene, () => victim.signal('SIGSTOP'));
    const linesAsleep = victim.lines.length;
    await Promise.all([handover(scene, victim), recover(scene)]);
    victim.signal('SIGCONT');
    await eventually('the former leader stands by', () =>
      victim.lines.slice(linesAsleep).some(({ msg }) => msg === 'standing by'),
    );
    await flushCaughtUp(scene);
  },
};
