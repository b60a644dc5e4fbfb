import { groupPath, playerPath } from '@restat/contracts';
import { clearCache } from '@restat/db';
import { sql } from 'kysely';
import { Pool } from 'undici';
import {
  atLeast,
  atMost,
  type Figure,
  interleave,
  medianOf,
  type Sample,
  type Suite,
} from '../suite.ts';
import { startBareExpress } from './bare-express.ts';
import { getPage } from './get-page.ts';
import { inFlight } from './in-flight.ts';
import { keenPlayers, LOADING_POSTGRES, populate } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { elapsedMs, residentMb } from './usage.ts';

const PLAYERS = 2000;
/** These have 200 to 1,000 games, and are the cold pages and the group. The rest fill one page. */
const KEEN = 200;
const IN_FLIGHT = 8;
const WARM_PAGES = 6000;
const LONG = { '300 games': 300, '10,000 games': 10_000 };

function pagesASecond(pool: Pool, paths: string[], count: number): Promise<number> {
  const get = (index: number): Promise<unknown> => getPage(pool, paths[index % paths.length]!);
  return elapsedMs(() => inFlight(IN_FLIGHT, count, get)).then((ms) => (1000 * count) / ms);
}

async function rate(product: Product, paths: string[], count: number): Promise<Sample> {
  let perSecond = 0;
  const cpu = await product.cpuDuring(
    async () => (perSecond = await pagesASecond(product.http, paths, count)),
  );
  return {
    'pages/s': perSecond,
    'API µs': (1000 * cpu.api) / count,
    'Redis µs': (1000 * cpu.Redis) / count,
    'Postgres µs': (1000 * cpu.Postgres) / count,
    'API MB': residentMb(product.running('api')[0]!.pid),
  };
}

/** The API's own copies go stale with Redis's, since they are kept under its versions. */
async function coldMs(product: Product, path: string): Promise<Sample> {
  await clearCache(product.store);
  return { 'cold ms': await elapsedMs(() => getPage(product.http, path)) };
}

async function warmFigures(product: Product, paths: string[], rounds: number): Promise<Figure[]> {
  const bodies: Record<string, string> = {};
  await inFlight(IN_FLIGHT, paths.length, async (index) => {
    const path = paths[index]!;
    bodies[path] = Buffer.concat(await getPage(product.http, path)).toString('base64');
  });
  const bare = await startBareExpress(bodies);
  const barePool = new Pool(await bare.call('url'));
  try {
    for (const pool of [barePool, product.http]) await pagesASecond(pool, paths, WARM_PAGES);
    return await profiled('views-warm', product.running('api'), () =>
      interleave(['bare Express', 'warm'], rounds, async (subject) =>
        subject === 'warm'
          ? rate(product, paths, WARM_PAGES)
          : { 'pages/s': await pagesASecond(barePool, paths, WARM_PAGES) },
      ),
    );
  } finally {
    await barePool.destroy();
    await bare.stop();
  }
}

async function measure(product: Product, rounds: number): Promise<Figure[]> {
  const games = [
    ...keenPlayers(KEEN),
    ...Array<number>(PLAYERS - KEEN).fill(25),
    ...Object.values(LONG),
  ];
  const nicknames = (await populate(product, { games })).map(({ player }) => player.nickname);
  const paths = nicknames.map(playerPath);
  await product.services.queue.push('catalog', { lane: 'click' });
  await product.site.admin.post('/api/admin/groups', {
    name: 'Keen',
    nicknames: nicknames.slice(0, KEEN),
  });
  await product.idle();
  // As a scheduler would, which would also renew them during the measurement.
  await sql`update group_members set player_id = players.id from players
    where players.nickname = group_members.nickname`.execute(product.store.db);

  const warm = await warmFigures(product, paths.slice(0, PLAYERS), rounds);
  const cold = await profiled('views-cold', product.running('api'), () =>
    interleave(['empty cache'], rounds, async () => {
      await clearCache(product.store);
      return rate(product, paths, KEEN);
    }),
  );
  const sizes = Object.keys(LONG);
  const long = await interleave(sizes, rounds, async (size) => {
    const path = paths[PLAYERS + sizes.indexOf(size)]!;
    const first = await coldMs(product, path);
    return { ...first, 'warm µs': 1e6 / (await pagesASecond(product.http, [path], 1000)) };
  });
  const group = await profiled('views-group', product.running('api'), () =>
    interleave(['group of 200'], rounds, () => coldMs(product, groupPath('keen'))),
  );
  return [...warm, ...cold, ...long, ...group];
}

export const views: Suite = {
  name: 'views',
  description:
    'whole pages of 2,000 players, warm and cold, of a long history, and of a large group',
  async run({ rounds }) {
    const figures = await onProduct(
      { roles: ['api', 'worker'], postgres: LOADING_POSTGRES },
      (product) => measure(product, rounds),
    );
    const of = medianOf.bind(null, figures);
    const targets = [
      atLeast(
        50,
        '% of bare Express',
        (100 * of('warm', 'pages/s')) / of('bare Express', 'pages/s'),
      ),
      atLeast(100, 'pages/s with an empty cache', of('empty cache', 'pages/s')),
      atMost(
        2,
        "times 300 games' cost, for 10,000 warm",
        of('10,000 games', 'warm µs') / of('300 games', 'warm µs'),
      ),
      atMost(100, 'ms for 10,000 games cold', of('10,000 games', 'cold ms')),
      atMost(100, 'ms for a group of 200 cold', of('group of 200', 'cold ms')),
    ];
    return { figures, targets };
  },
};
