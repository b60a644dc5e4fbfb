import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../patience.ts';
import { type Fault, recover, type Scene, storedVisitor } from '../scene.ts';
import type { Visitor } from '../visitor.ts';
import { duringFlush } from './during-flush.ts';

/** With Postgres down, a cached player is renewed and read as ever. */
async function expectServed({ ledger }: Scene, visitor: Visitor): Promise<void> {
  await visitor.visit({ games: 2 });
  for (const replica of [0, 1]) {
    const profile = await visitor.profile(replica);
    ledger.check(
      'behaviour',
      profile?.history.games === visitor.gameIds.length && !profile.possiblyBehind,
      `with Postgres down, a cached profile was ${JSON.stringify(profile)}`,
    );
  }
}

export const restartPostgres: Fault = {
  name: 'restart-postgres',
  times: 5,
  async inject(scene) {
    const visitor = await storedVisitor(scene);
    await duringFlush(scene, () => scene.postgres.kill());
    await expectServed(scene, visitor);
    await sleep(scene.random.between(500, 2000));
    await startPostgresAgain(scene);
    await recover(scene);
  },
};

export const silencePostgres: Fault = {
  name: 'silent-postgres',
  times: 2,
  async inject(scene) {
    await duringFlush(scene, () => scene.proxies.postgres.silence());
    await recover(scene);
  },
};

/** After kill -9 it refuses to start until its former backends have noticed and left. */
export async function startPostgresAgain({ postgres }: Scene): Promise<void> {
  await eventually('Postgres starts', () => postgres.start().then(() => true));
}
