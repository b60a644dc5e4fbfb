import { clearCache, keys } from '@restat/db';
import { EternalReturn, Transport } from '@restat/eternal-return';
import {
  findPlayer,
  highestGap,
  loadHistory,
  recordedHistory,
  recordedOwnerId,
} from '@restat/players';
import { PendingSet } from '@restat/redis-queues';
import { jobId, runJob } from '@restat/work';
import { ownServices } from '@restat/work/fixture';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { flushBatch } from './pending/flush.ts';
import { FEATURES } from './renewals.fixture.ts';

const upsets = ['clear', 'flush', 'flushOne', 'wipe', 'read'];
const steps = fc.array(
  fc.oneof(
    fc.record({ play: fc.integer({ min: 1, max: 25 }) }),
    fc.record({ upset: fc.constantFrom(...upsets) }),
    {
      weight: 3,
      // `during` strikes after the job has read the player, and before it writes.
      arbitrary: fc.record({
        job: fc.constantFrom('click', 'background', 'history', 'history'),
        fails: fc.nat(4).map((n) => n === 0),
        during: fc.option(fc.constantFrom(...upsets), { freq: 2 }),
      }),
    },
  ),
  { maxLength: 25, size: 'max' },
);

it(
  "any interleaving ends with exactly the game's history, and never claims a holed one complete",
  { timeout: 120_000 },
  async () => {
    const services = await ownServices(FEATURES);
    const { store, sim } = services;
    const transport = new Transport(10_000);
    onTestFinished(() => transport.close());
    const pending = new PendingSet(store.redis, { prefix: keys.pending });
    pending.take = () => store.pending.take(1);
    const oneAtATime = { ...services, store: { ...store, pending } };
    let run = 0;

    await fc.assert(
      fc.asyncProperty(
        fc.nat(30),
        fc.boolean(),
        steps,
        async (games, fullLastPageHasNext, steps) => {
          await store.redis.flushall();
          sim.behaviour.fullLastPageHasNext = fullLastPageHasNext;
          const player = sim.addPlayer(`Random${++run}`, { games });
          const { nickname } = player;
          const playerId = () => recordedOwnerId(store.db, nickname);

          const upset = {
            clear: () => clearCache(store),
            flush: () => flushBatch(services),
            // A later page can reach Postgres first.
            flushOne: () => flushBatch(oneAtATime),
            wipe: () => store.redis.flushall(),
            read: () => findPlayer(store, nickname),
          };
          async function runOne(kind, during) {
            const id = await playerId();
            if (id === null && kind !== 'click') return 'done';
            const task =
              id === null
                ? jobId('lookup', nickname)
                : jobId(kind === 'history' ? kind : 'renewal', id);
            const api = new EternalReturn({
              url: sim.url,
              key: 'demo',
              transport,
              beforeCall: async () => void (await upset[during]?.()),
            });
            const job = {
              id: task,
              lane: kind === 'history' ? 'import' : kind,
              attempt: 1,
              throwIfAborted() {},
            };
            return (await runJob({ ...services, job, api })).result.type;
          }
          function expectNoSilentHole(history) {
            const { renewal } = history?.player.state ?? {};
            if (!renewal || highestGap(history.player.state) !== null) return;
            const ids = (list) => list.map(({ gameId }) => gameId);
            const newest = Math.max(...renewal.ids, ...ids(history.games));
            expect(ids(history.games)).toEqual(ids(player.history()).filter((id) => id <= newest));
          }

          for (const step of steps) {
            if (step.play) player.play(step.play);
            if (step.upset) await upset[step.upset]();
            if (step.fails) sim.fail({ kind: 'games', fault: 'http500' });
            if (step.job) await runOne(step.job, step.during);
            sim.clearFaults();
            const id = await playerId();
            if (id === null) continue;
            expectNoSilentHole(await recordedHistory(store.db, id));
            if (step.job === 'click' || step.upset === 'read')
              expectNoSilentHole(await loadHistory(store, id));
          }

          expect(await runOne('click')).toBe('done');
          while ((await runOne('history')) === 'again');
          const id = await playerId();
          expect((await loadHistory(store, id)).games).toMatchObject(player.history());
          while ((await flushBatch(services)).entries > 0);
          const recorded = await recordedHistory(store.db, id);
          expect(recorded.games).toMatchObject(player.history());
          expect(highestGap(recorded.player.state)).toBeNull();
        },
      ),
      { seed: 20270104, numRuns: 30 },
    );

    const count = async (table, expression) =>
      (await store.db.selectFrom(table).select(expression).executeTakeFirst()).total;
    expect(await count('character_days', ({ fn }) => fn.sum('games').as('total'))).toBe(
      await count('player_games', ({ fn }) => fn.countAll().as('total')),
    );
  },
);
