import { until } from '@restat/e2e';
import { FLUSH_BATCH } from '@restat/renewals';
import { figuresOf, type Sample, type Suite } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { onProduct, PARTS, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { addRegulars, type Regulars } from './regulars.ts';

const PLAYERS = 100;
const AT_ONCE = 16;
const WARM_UP_RENEWALS = 1000;

/** Whole batches, so that a round flushes as many games as it fetched. */
const RENEWALS_A_ROUND = 2 * FLUSH_BATCH;

async function renewMany(product: Product, regulars: Regulars): Promise<Sample> {
  const cpu = await product.cpuDuring(async () => {
    await inFlight(AT_ONCE, RENEWALS_A_ROUND, regulars.renew);
    await until('full batches are flushed', async () => {
      return (await product.store.pending.stats()).entries < FLUSH_BATCH;
    });
  });
  return {
    'CPU ms': (cpu.api + cpu.worker + cpu.scheduler + cpu.Redis) / RENEWALS_A_ROUND,
    ...Object.fromEntries(PARTS.map((part) => [part, cpu[part] / RENEWALS_A_ROUND])),
  };
}

export const renewal: Suite = {
  name: 'renewal',
  description: 'a click that finds 3 new games on a full page; CPU ms is the sum without Postgres',
  run: ({ rounds }) =>
    onProduct({}, async (product) => {
      const regulars = await addRegulars(product, 'Regular', PLAYERS);
      await inFlight(AT_ONCE, WARM_UP_RENEWALS, regulars.renew);
      const samples: Sample[] = [];
      await profiled('renewal', product.processes, async () => {
        while (samples.length < rounds) samples.push(await renewMany(product, regulars));
      });
      return { figures: figuresOf('a click', samples), targets: [] };
    }),
};
