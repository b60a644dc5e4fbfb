import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE_PREFIX, clearCache } from '@restat/db';
import { playerPath } from '@restat/e2e';
import { eventually } from '../patience.ts';
import {
  expectRenewed,
  type Fault,
  flushCaughtUp,
  holdRenewal,
  recover,
  type Scene,
  storedVisitor,
} from '../scene.ts';
import type { Visitor } from '../visitor.ts';
import { duringFlush } from './during-flush.ts';

async function expectRefusal({ front, ledger }: Scene, visitor: Visitor): Promise<void> {
  const path = playerPath(visitor.nickname, '/renew');
  const { status, body } = await front.call(front.nextReplica(), 'POST', path);
  ledger.check('behaviour', body.code === 'store_unavailable', `a click got ${status}, not 503`);
}

/**
 * Runs a fault in which Redis loses data. What it was told before is flushed first, so the audit
 * excuses only the renewals that overlap this call. A waiting click must be queued again.
 */
export async function losingData(scene: Scene, lose: () => Promise<unknown>): Promise<void> {
  const visitor = await storedVisitor(scene);
  const closeLoss = scene.ledger.openLoss();
  await flushCaughtUp(scene);
  const held = await holdRenewal(scene, visitor);
  await sleep(scene.random.between(0, 500));
  await lose();
  held.release();
  await Promise.all([expectRenewed(scene, held), recover(scene)]);
  closeLoss();
}

export const restartRedis: Fault = {
  name: 'restart-redis',
  times: 5,
  async inject(scene) {
    const { redisServer } = scene.stack;
    const visitor = await storedVisitor(scene);
    await redisServer.kill();
    for (const replica of [0, 1]) {
      const profile = await visitor.profile(replica);
      scene.ledger.check(
        'behaviour',
        profile?.possiblyBehind && profile.history.games === visitor.gameIds.length,
        `with Redis down, a profile was ${JSON.stringify(profile)}`,
      );
      await expectRefusal(scene, visitor);
    }
    await sleep(scene.random.between(200, 2000));
    await redisServer.start();
    await recover(scene);
  },
};

export const wipeRedis: Fault = {
  name: 'wipe-redis',
  times: 7,
  inject(scene) {
    const wipe = (): Promise<unknown> => scene.stack.store.redis.flushall();
    const midFlush = (): Promise<void> => duringFlush(scene, wipe);
    return losingData(scene, scene.random.pick([wipe, midFlush]));
  },
};

/** With no room at all, Redis evicts the whole cache and refuses every write that could grow. */
export const fillRedis: Fault = {
  name: 'redis-out-of-memory',
  times: 5,
  async inject(scene) {
    const { redis } = scene.stack.store;
    const visitor = await storedVisitor(scene);
    const held = await holdRenewal(scene, await storedVisitor(scene));
    await redis.config('SET', 'maxmemory', '1');
    held.release();
    await eventually('Redis refuses writes', () =>
      redis.set('chaos', '', 'PX', 1).then(
        () => false,
        (error: Error) => error.message.startsWith('OOM'),
      ),
    );
    await eventually(
      'Redis evicts the cache',
      async () => (await redis.keys(`${CACHE_PREFIX}*`)).length === 0,
    );
    await expectRefusal(scene, visitor);
    const profile = await visitor.profile();
    scene.ledger.check(
      'behaviour',
      profile?.history.games === visitor.gameIds.length,
      `with Redis full, a profile was ${JSON.stringify(profile)}`,
    );
    await flushCaughtUp(scene);
    await sleep(scene.random.between(200, 2000));
    await redis.config('SET', 'maxmemory', '1gb');
    await Promise.all([held.visit, recover(scene)]);
  },
};

export const flushScripts: Fault = {
  name: 'flush-scripts',
  times: 6,
  async inject(scene) {
    const { redis } = scene.stack.store;
    await redis.script('FLUSH');
    await recover(scene);
  },
};

export const emptyCache: Fault = {
  name: 'clear-cache',
  times: 6,
  async inject(scene) {
    for (let times = 0; times < 20; times++) {
      await clearCache(scene.stack.store);
      await sleep(scene.random.between(0, 50));
    }
    await recover(scene);
  },
};

export const silenceRedis: Fault = {
  name: 'silent-redis',
  times: 4,
  async inject(scene) {
    const held = await holdRenewal(scene, await storedVisitor(scene));
    scene.proxies.redis.silence();
    held.release();
    await Promise.all([held.visit, recover(scene)]);
  },
};
