import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../patience.ts';
import type { Fault, Scene } from '../scene.ts';
import type { Member, SentinelGroup } from '../sentinel.ts';
import { losingData } from './redis.ts';

const DOWN_AFTER_MS = 2000;

function promotion({ ledger }: Scene, group: SentinelGroup, replica: Member): Promise<void> {
  return ledger.measure(
    'Sentinel promotes',
    eventually('Sentinel promotes the replica', async () => (await group.master()) === replica),
  );
}

/** The master dies with writes that its replica never got. */
export const failOver: Fault = {
  name: 'sentinel-failover',
  times: 3,
  async inject(scene) {
    const group = scene.sentinel!;
    const [master, replica] = [await group.master(), await group.replica()];
    await losingData(scene, async () => {
      // A password that the master does not want keeps the replica from connecting again.
      await replica.client.config('SET', 'masterauth', 'cut-off');
      await master.client.call('CLIENT', 'KILL', 'TYPE', 'replica');
      await sleep(scene.random.between(200, 1500));
      await master.kill();
      await group.setDownAfter(DOWN_AFTER_MS);
      await promotion(scene, group, replica);
    });
    await replica.client.config('SET', 'masterauth', '');
    await group.setDownAfter();
    await master.start();
    await group.replica();
  },
};

/** The old master stays up and writable, so every connection has to leave it of its own accord. */
export const switchOver: Fault = {
  name: 'sentinel-switchover',
  times: 2,
  async inject(scene) {
    const group = scene.sentinel!;
    const [master, replica] = [await group.master(), await group.replica()];
    await losingData(scene, async () => {
      await group.orderFailover();
      await promotion(scene, group, replica);
      await scene.ledger.measure(
        'old master left',
        eventually('every role has left the old master', async () => {
          const clients = (await master.client.client('LIST')) as string;
          return !/cmd=(eval|brpop|exec|hget)/.test(clients);
        }),
      );
    });
    await group.replica();
  },
};
