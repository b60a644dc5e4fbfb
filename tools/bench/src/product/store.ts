import type { Database } from '@restat/db';
import { until } from '@restat/e2e';
import { FEATURES } from '@restat/features';
import { startRebuild, stepRebuild, tallyQueued } from '@restat/figures';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { atLeast, type Figure, figuresOf, medianOf, type Sample, type Suite } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { lobbyReplies, takeIn } from './lobbies.ts';
import { onProduct, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { elapsedMs } from './usage.ts';

const LOBBIES_A_ROUND = 1000;
const LISTS = { players: 40, games: 500 };

/** Bytes a row of every table with its indexes, as it lies, with no vacuum. */
async function diskBytes(db: Database, count: number): Promise<Sample> {
  const { rows } = await sql<{ name: string; bytes: number }>`
    select relname as name, pg_total_relation_size(relid) as bytes from pg_stat_user_tables
  `.execute(db);
  const sum = (counts: (name: string) => boolean): number =>
    rows.reduce((total, { name, bytes }) => total + (counts(name) ? bytes : 0), 0) / count;
  return {
    bytes: sum(() => true),
    'kept row': sum((name) => name === 'matches'),
    'typed columns': sum((name) => name === 'participants'),
    'character rollups': sum((name) => name.startsWith('character_')),
  };
}

function committed({ store }: Product): Promise<unknown> {
  return until(
    'nothing is pending',
    async () => (await store.pending.stats()).entries === 0,
    120_000,
  );
}

/** This process does a worker's part, with replies that are ready, and the scheduler flushes. */
async function measureLobbies(product: Product, rounds: number): Promise<Figure[]> {
  const { db } = product.store;
  const replies = lobbyReplies();
  const samples: Sample[] = [];
  let rows = 0;
  async function round(): Promise<void> {
    const some = Array.from({ length: LOBBIES_A_ROUND }, () => replies.next().value);
    let ms = 0;
    const cpu = await product.cpuDuring(async () => {
      ms = await elapsedMs(async () => {
        await inFlight(4, some.length, (index) =>
          takeIn(product.store, some[index]!).then((taken) => (rows += taken)),
        );
        await committed(product);
      });
    });
    samples.push({
      'a second': (1000 * some.length) / ms,
      'scheduler ms': cpu.scheduler / some.length,
      'Postgres ms': cpu.Postgres / some.length,
    });
  }
  await profiled('store', product.processes, () => inFlight(1, rounds, round));
  await product.running('scheduler')[0]!.stop();
  while (await tallyQueued(db));
  const bytes = await diskBytes(db, rows);
  await startRebuild(db);
  const rebuildMs = await elapsedMs(async () => {
    while (await stepRebuild(db, rollupsOf(FEATURES)));
    while (await tallyQueued(db));
  });
  return [
    ...figuresOf('lobbies', samples),
    ...figuresOf('a row of a lobby', [{ ...bytes, 'rebuilt a second': (1000 * rows) / rebuildMs }]),
  ];
}

async function measureLists(product: Product): Promise<Figure[]> {
  const { players, games } = LISTS;
  await inFlight(1, players, async (index) => {
    const rp = index % 3 === 0 ? undefined : 150 * index;
    await product.click(product.sim.addPlayer(`Listed${index}`, { games, rp }).nickname);
    await product.idle();
  });
  await committed(product);
  while (await tallyQueued(product.store.db));
  return figuresOf('a row of a list', [await diskBytes(product.store.db, players * games)]);
}

export const store: Suite = {
  name: 'store',
  description:
    'full-size lobbies, with names, from reply to commit in a durable Postgres; disk for a row',
  async run({ rounds }) {
    // A short interval, so that a round does not end with a wait for its last batch.
    const options = {
      env: { FLUSH_INTERVAL_SECONDS: '0.2', PERIODIC_RENEWAL: 'off' },
      postgres: { durable: true },
    };
    const figures = [
      ...(await onProduct({ ...options, roles: ['scheduler'] }, (product) =>
        measureLobbies(product, rounds),
      )),
      ...(await onProduct({ postgres: options.postgres }, measureLists)),
    ];
    const targets = [atLeast(100, 'lobbies a second', medianOf(figures, 'lobbies', 'a second'))];
    return { figures, targets };
  },
};
