import { until } from '@restat/e2e';
import { FLUSH_BATCH } from '@restat/renewals';
import { type Figure, interleave, percentile, type Sample, type Suite } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { onProduct, PARTS, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { addRegulars, type Regulars } from './regulars.ts';
import { elapsedMs } from './usage.ts';

const PLAYERS = 100;
const WARM_UP_RENEWALS = 1000;
const BUSY = '16 in flight';
const SINGLE = '1 in flight';

/** `count` is whole batches, so that a round flushes as many games as it fetched. */
async function renewMany(
  product: Product,
  regulars: Regulars,
  atOnce: number,
  count: number,
): Promise<Sample> {
  const clicksMs: number[] = [];
  const cpu = await product.cpuDuring(async () => {
    await inFlight(atOnce, count, async () => clicksMs.push(await regulars.renew()));
    await until('full batches are flushed', async () => {
      return (await product.store.pending.stats()).entries < FLUSH_BATCH;
    });
  });
  return {
    'CPU ms': (cpu.api + cpu.worker + cpu.scheduler + cpu.Redis) / count,
    ...Object.fromEntries(PARTS.map((part) => [part, cpu[part] / count])),
    'p50 ms': percentile(clicksMs, 0.5),
    'p99 ms': percentile(clicksMs, 0.99),
  };
}

async function measureRenewals(product: Product, rounds: number): Promise<Figure[]> {
  const regulars = await addRegulars(product, 'Regular', PLAYERS);
  await inFlight(16, WARM_UP_RENEWALS, regulars.renew);
  const subjects = {
    [BUSY]: () => renewMany(product, regulars, 16, 2 * FLUSH_BATCH),
    [SINGLE]: () => renewMany(product, regulars, 1, FLUSH_BATCH),
  };
  return profiled('renewal', product.processes, () =>
    interleave([BUSY, SINGLE], rounds, (subject) => subjects[subject]()),
  );
}

export const renewal: Suite = {
  name: 'renewal',
  description: 'a click that finds 3 new games on a full page; CPU ms is the sum without Postgres',
  async run({ rounds }) {
    const figures = await onProduct({}, (product) => measureRenewals(product, rounds));
    return { figures, targets: [] };
  },
};

const HISTORIES = { '10 games': 10, '300 games': 300, '3,000 games': 3000 };

export const firstImport: Suite = {
  name: 'import',
  description: "a player's first renewal, with no limit on the key",
  run: ({ rounds }) =>
    onProduct({}, async (product) => {
      let players = 0;
      async function importOne(games: number): Promise<Sample> {
        const { nickname } = product.sim.addPlayer(`Newcomer${players++}`, { games, rp: 4000 });
        const firstMs = await elapsedMs(() => product.click(nickname));
        const restMs = await elapsedMs(product.idle);
        const { history } = await product.site.profile(nickname);
        if (!history.complete || history.games !== games)
          throw new Error(`An import of ${games} games ended as ${JSON.stringify(history)}`);
        return {
          'first games ms': firstMs,
          'complete ms': firstMs + restMs,
          'ms a page': (firstMs + restMs) / (games / 10),
        };
      }
      await importOne(1000);
      const subjects = Object.keys(HISTORIES) as (keyof typeof HISTORIES)[];
      const figures = await profiled('import', product.processes, () =>
        interleave(subjects, rounds, (subject) => importOne(HISTORIES[subject])),
      );
      return { figures, targets: [] };
    }),
};
