import { setTimeout as sleep } from 'node:timers/promises';
import { clearCache } from '@restat/db';
import { playerPath } from '@restat/e2e';
import { Pool } from 'undici';
import {
  atLeast,
  atMost,
  type Figure,
  interleave,
  medianOf,
  percentile,
  type Sample,
  type Suite,
} from '../suite.ts';
import { startBareExpress } from './bare-express.ts';
import { inFlight } from './in-flight.ts';
import { keenPlayers, LOADING_POSTGRES, populate, type Resident } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { elapsedMs, residentMb } from './usage.ts';

const PARTS_OF_VIEW = ['', '/games', '/summary', '/insights'];
const VIEWS_IN_FLIGHT = 8;
const WARM_VIEWS = 6000;
const RENEWALS_A_SECOND = 20;
/** The game's answer to a click, as from a server in its own region. */
const GAME_MS = 50;
const headers = { 'accept-encoding': 'gzip' };

/** Undici's lowest level, which builds no stream for a body, so that the server is the limit. */
function get(pool: Pool, path: string): Promise<Buffer[]> {
  const chunks: Buffer[] = [];
  return new Promise((resolve, reject) => {
    pool.dispatch(
      { method: 'GET', path, headers },
      {
        onConnect: () => {},
        onHeaders(status) {
          if (status !== 200) reject(new Error(`${path} gave ${status}`));
          return true;
        },
        onData: (chunk) => chunks.push(chunk) > 0,
        onComplete: () => resolve(chunks),
        onError: reject,
      },
    );
  });
}

async function measureViews(
  product: Product,
  residents: Resident[],
  rounds: number,
): Promise<Figure[]> {
  const views = residents.map(({ player }) =>
    PARTS_OF_VIEW.map((part) => playerPath(player.nickname, part)),
  );
  const viewsASecond = async (pool: Pool, count: number): Promise<number> => {
    const view = (index: number): Promise<unknown> =>
      Promise.all(views[index % views.length]!.map((path) => get(pool, path)));
    return (1000 * count) / (await elapsedMs(() => inFlight(VIEWS_IN_FLIGHT, count, view)));
  };
  async function measure(count: number): Promise<Sample> {
    let rate = 0;
    const cpu = await product.cpuDuring(
      async () => (rate = await viewsASecond(product.http, count)),
    );
    const others = cpu.worker + cpu.scheduler;
    const each = (ms: number): number => (1000 * ms) / count;
    return {
      'views/s': rate,
      'API µs': each(cpu.api),
      'Redis µs': each(cpu.Redis),
      'Postgres µs': each(cpu.Postgres),
      'other roles µs': each(others),
    };
  }

  let clicks = 0;
  /** The next player plays a game and clicks. Resolves to the click's milliseconds. */
  function click(): Promise<number> {
    const { player } = residents[(clicks++ * 7919) % residents.length]!;
    player.play(1, { mode: 'ranked' });
    return elapsedMs(() => product.click(player.nickname));
  }
  async function withClicks(during: () => Promise<Sample>): Promise<Sample> {
    const made: Promise<number>[] = [];
    const timer = setInterval(() => made.push(click()), 1000 / RENEWALS_A_SECOND);
    const sample = await during().finally(() => clearInterval(timer));
    return { ...sample, 'click p50 ms': percentile(await Promise.all(made), 0.5) };
  }

  const bodies: Record<string, string> = {};
  for (const path of views.flat())
    bodies[path] = Buffer.concat(await get(product.http, path)).toString('base64');
  const bare = await startBareExpress(bodies);
  const barePool = new Pool(await bare.call('url'));
  const subjects = {
    'bare Express': async (): Promise<Sample> => ({
      'views/s': await viewsASecond(barePool, WARM_VIEWS),
    }),
    warm: () => measure(WARM_VIEWS),
    'after a cache clear': () => clearCache(product.store).then(() => measure(views.length)),
    renewing: () => withClicks(() => measure(WARM_VIEWS)),
    'renewing, no views': () => withClicks(() => sleep(2000, {})),
  };
  product.sim.behaviour.latencyMs = GAME_MS;
  try {
    await viewsASecond(barePool, WARM_VIEWS);
    return await profiled('views', product.running('api'), () =>
      interleave(Object.keys(subjects) as (keyof typeof subjects)[], rounds, async (subject) => {
        await product.flushed();
        await viewsASecond(product.http, views.length);
        return {
          ...(await subjects[subject]()),
          'API MB': residentMb(product.running('api')[0]!.pid),
        };
      }),
    );
  } finally {
    await barePool.destroy();
    await bare.stop();
  }
}

function overPlayers(name: string, players: number): Suite {
  return {
    name,
    description: `whole views (profile, games, summary, insights) of ${players.toLocaleString('en')} players with 200 to 1,000 games`,
    async run({ rounds }) {
      const figures = await onProduct(
        { roles: ['api', 'worker'], postgres: LOADING_POSTGRES },
        async (product) => {
          const residents = await populate(product, { games: keenPlayers(players) });
          await product.start('scheduler');
          return measureViews(product, residents, rounds);
        },
      );
      const rate = (subject: string): number => medianOf(figures, subject, 'views/s');
      const clickMs = (subject: string): number => medianOf(figures, subject, 'click p50 ms');
      const targets = [
        atLeast(50, '% of bare Express', (100 * rate('warm')) / rate('bare Express')),
        atLeast(250, 'views/s after a cache clear', rate('after a cache clear')),
        atLeast(80, '% of the warm rate while renewing', (100 * rate('renewing')) / rate('warm')),
        atMost(
          2,
          "times an idle site's click",
          clickMs('renewing') / clickMs('renewing, no views'),
        ),
      ];
      return { figures, targets };
    },
  };
}

export const viewsSmall = overPlayers('views-small', 200);
export const views = overPlayers('views', 2000);
