import { until } from '@restat/e2e';
import { FLUSH_BATCH } from '@restat/store';
import { defineRole } from '../role.ts';
import { atMost, interleave, medianOf, percentile } from '../suite.ts';
import type { Figure, Sample, Suite } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { onProduct, PARTS, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { addRegulars, type Regulars } from './regulars.ts';
import { newestPage } from './upstream.ts';
import { elapsedMs } from './usage.ts';

const PLAYERS = 100;
/** V8 goes on compiling for about this long. */
const WARM_UP_RENEWALS = 5000;
const PARSES = 400;
const TOTAL = 'CPU ms';
const PARSING = 'parsing the page';
const BUSY = '16 in flight';
const SINGLE = '1 in flight';

const startParser = defineRole('page-parser', async (texts: string[]) => {
  const pages = texts.map((text) => Buffer.from(text));
  return {
    parse() {
      for (let at = 0; at < PARSES; at++) JSON.parse(String(pages[at % pages.length]));
    },
  };
});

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
    [TOTAL]: (cpu.api + cpu.worker + cpu.scheduler + cpu.Redis) / count,
    ...Object.fromEntries(PARTS.map((part) => [part, cpu[part] / count])),
    'p50 ms': percentile(clicksMs, 0.5),
    'p99 ms': percentile(clicksMs, 0.99),
  };
}

async function measureRenewals(product: Product, rounds: number): Promise<Figure[]> {
  const regulars = await addRegulars(product, 'Regular', PLAYERS);
  await inFlight(16, WARM_UP_RENEWALS, regulars.renew);
  const pages = regulars.nicknames.slice(0, 20).map((name) => newestPage(product.sim, name));
  const parser = await startParser(await Promise.all(pages));
  const subjects = {
    async [PARSING](): Promise<Sample> {
      const beforeMs = await parser.cpuMs();
      await parser.call('parse');
      return { [TOTAL]: ((await parser.cpuMs()) - beforeMs) / PARSES };
    },
    [BUSY]: () => renewMany(product, regulars, 16, 2 * FLUSH_BATCH),
    [SINGLE]: () => renewMany(product, regulars, 1, FLUSH_BATCH),
  };
  try {
    await parser.call('parse');
    return await profiled('renewal', product.processes, () =>
      interleave([PARSING, BUSY, SINGLE], rounds, (subject) => subjects[subject]()),
    );
  } finally {
    await parser.stop();
  }
}

export const renewal: Suite = {
  name: 'renewal',
  description: 'a click that finds 3 new games on a full page; CPU ms is the sum without Postgres',
  async run({ rounds }) {
    const figures = await onProduct({}, (product) => measureRenewals(product, rounds));
    const ratio = medianOf(figures, BUSY, TOTAL) / medianOf(figures, PARSING, TOTAL);
    return { figures, targets: [atMost(2.5, 'times the CPU of parsing the page', ratio)] };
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
