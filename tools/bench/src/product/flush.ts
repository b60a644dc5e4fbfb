import { type Database, flushBatch } from '@restat/store';
import { sql } from 'kysely';
import { atLeast, interleave, ratioTo } from '../suite.ts';
import type { Figure, Sample, Suite } from '../suite.ts';
import { openBaseline } from './flush-baseline.ts';
import { inFlight } from './in-flight.ts';
import { insertPlayers } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { NEW_GAMES } from './regulars.ts';
import { addPending, renewalEntries } from './renewal-entries.ts';
import { elapsedMs } from './usage.ts';

/** Each player is renewed once a round. */
const PLAYERS = 750;
const ROWS = PLAYERS * NEW_GAMES;
const SERIAL = 'a transaction each';
const PARALLEL = 'the same, 4 connections';
const SUBJECTS = ['Restat', SERIAL, PARALLEL] as const;

async function tableSize(db: Database): Promise<{ rows: number; bytes: number }> {
  const { rows } = await sql<{ rows: number; bytes: number }>`
    select count(*) as rows, pg_total_relation_size('player_games') as bytes from player_games
  `.execute(db);
  return rows[0]!;
}

async function measureFlush(product: Product, rounds: number): Promise<Figure[]> {
  const { store } = product;
  const nextEntry = await renewalEntries(product.sim);
  const baseline = await openBaseline(store.db, product.env.DATABASE_URL ?? '');

  async function measure(subject: (typeof SUBJECTS)[number]): Promise<Sample> {
    const entries = Array.from({ length: PLAYERS }, nextEntry);
    if (subject === 'Restat')
      await inFlight(8, PLAYERS, (at) => addPending(store, at + 1, entries[at]!));
    async function write(): Promise<void> {
      if (subject === 'Restat') while ((await flushBatch(store)).entries > 0);
      else {
        const connections = subject === SERIAL ? 1 : 4;
        await inFlight(connections, PLAYERS, (at) => baseline.save(at + 1, entries[at]!));
      }
    }

    const db = subject === 'Restat' ? store.db : baseline.db;
    const before = await tableSize(db);
    let [ms, nodeUs] = [0, 0];
    const cpu = await product.cpuDuring(async () => {
      const start = process.cpuUsage();
      ms = await elapsedMs(write);
      const { user, system } = process.cpuUsage(start);
      nodeUs = user + system;
    });
    const after = await tableSize(db);
    if (after.rows - before.rows !== ROWS) throw new Error(`${subject} lost rows`);
    return {
      'rows/s': (ROWS / ms) * 1000,
      'Node CPU µs': nodeUs / ROWS,
      'Postgres CPU µs': (cpu.Postgres * 1000) / ROWS,
      'Redis CPU µs': (cpu.Redis * 1000) / ROWS,
      'disk bytes': (after.bytes - before.bytes) / ROWS,
    };
  }

  try {
    for (const db of [store.db, baseline.db])
      await insertPlayers(db, { prefix: 'Player', firstId: 1, players: PLAYERS, games: 10 });
    await interleave(['Restat', PARALLEL], 1, measure);
    return await interleave(SUBJECTS, rounds, measure);
  } finally {
    await baseline.close();
  }
}

export const flush: Suite = {
  name: 'flush',
  description: 'renewals of 3 full-size rows into a durable Postgres; figures are per row',
  async run({ rounds }) {
    const figures = await onProduct({ roles: [], postgres: { durable: true } }, (product) =>
      measureFlush(product, rounds),
    );
    const ratio = ratioTo(figures, SERIAL, 'rows/s');
    return { figures, targets: [atLeast(2, 'times the rows/s of a transaction each', ratio)] };
  },
};
