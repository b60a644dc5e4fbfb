import { QUEUE_PREFIX } from '@restat/db';
import { SiteClient } from '@restat/e2e';
import type { Gate, Random } from '@restat/simulator';
import type { Front } from './front.ts';
import type { Ledger } from './ledger.ts';
import type { Load } from './load.ts';
import { eventually, inTime } from './patience.ts';
import type { Rig } from './rig.ts';
import type { Streamer } from './streamer.ts';
import type { Visitor } from './visitor.ts';

/** What a fault has at hand. */
export interface Scene extends Rig {
  ledger: Ledger;
  front: Front;
  load: Load;
  streamers: Streamer[];
  random: Random;
  short: boolean;
}

export interface Fault {
  name: string;
  /** How often the full run injects it. */
  times: number;
  /** Breaks something, mends it, and resolves once the site has recovered. */
  inject(scene: Scene): Promise<unknown>;
}

/** Resolves when everything that is pending now is in Postgres. */
export async function flushCaughtUp({ stack: { store } }: Scene): Promise<void> {
  const key = `${QUEUE_PREFIX}pending:bodies`;
  const waiting = new Set(await eventually('Redis answers', () => store.redis.hkeys(key)));
  await eventually('the flush catches up', async () =>
    (await store.redis.hkeys(key)).every((entry) => !waiting.has(entry)),
  );
}

/** Call it at the moment when a fault ends, or at which the site is left to get over it alone. */
export async function recover(scene: Scene): Promise<void> {
  const { ledger, load } = scene;
  const newcomer = (): Promise<void> => load.newVisitor(1).visit({ games: 0 });
  const ready = (url: string): Promise<unknown> =>
    eventually(
      'the API is ready',
      async () => (await new SiteClient(url).get('/readyz')).status === 200,
    );
  await Promise.all([
    ledger.measure('new click', newcomer()),
    ledger.measure('clicks under way', load.caughtUp()),
    ledger.measure('flush', flushCaughtUp(scene)),
    ...scene.apiUrls.map(ready),
  ]);
}

/** A stored player, all of whose games are in Postgres and in the cache. */
export async function storedVisitor(scene: Scene): Promise<Visitor> {
  const visitor = scene.load.newVisitor(5);
  await visitor.visit({ games: 0 });
  await flushCaughtUp(scene);
  return visitor;
}

export interface HeldRenewal extends Gate {
  visitor: Visitor;
  visit: Promise<void>;
}

/** A click that is waiting, and whose call to the game is held until `release`. */
export async function holdRenewal({ stack }: Scene, visitor: Visitor): Promise<HeldRenewal> {
  const gate = stack.sim.hold({ kind: 'games', nickname: visitor.nickname });
  const visit = visitor.visit({ games: 2 });
  await inTime('a worker calls the game', Promise.race([gate.arrived, visit]));
  return { ...gate, visitor, visit };
}

/** Waits for a held click, which must succeed without being made again. */
export async function expectRenewed({ ledger }: Scene, held: HeldRenewal): Promise<void> {
  const before = held.visitor.answers.length;
  await held.visit;
  const answers = held.visitor.answers.slice(before);
  ledger.check('ended', answers.length <= 1, `a waiting click got ${answers.join(', then ')}`);
}
