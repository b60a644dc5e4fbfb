import { clearCache } from '@restat/db';
import { ADMIN_TOKEN } from '@restat/e2e';
import {
  atMost,
  type Figure,
  figuresOf,
  type Findings,
  medianOf,
  percentile,
  type Sample,
  type Suite,
} from '../suite.ts';
import { keenPlayers, LOADING_POSTGRES, populate } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { type NamedProbe, probesOf } from './size-routes.ts';
import { elapsedMs } from './usage.ts';

const SAMPLES_A_ROUND = 20;
const LIMIT_MS = 100;

const VETERAN_GAMES = 10_000;

function requestOf({ http }: Product, probe: NamedProbe, index: number): () => Promise<string> {
  const params = probe.params?.(index) ?? {};
  const query = probe.query?.(index);
  const path = probe.path.replace(/\{(\w+)\}/g, (_, name: string) => String(params[name]));
  const given = probe.body?.(index);
  const body = typeof given === 'string' ? given : JSON.stringify(given);
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, 'accept-encoding': 'identity' };
  return async () => {
    const reply = await http.request({ method: probe.method, path, query, headers, body });
    const text = await reply.body.text();
    if (probe.status ? reply.statusCode !== probe.status : reply.statusCode >= 300)
      throw new Error(`${probe.method} ${path} gave ${text}`);
    return text;
  };
}

/** Cold is the first request after the cache was cleared, and warm is the same again. */
async function timeRoute(product: Product, probe: NamedProbe, samples: number): Promise<Sample> {
  const timesMs = { cold: [] as number[], warm: [] as number[] };
  for (let index = 0; index < (probe.samples ?? samples); index++) {
    const request = requestOf(product, probe, index);
    await clearCache(product.store);
    let reply = '';
    timesMs.cold.push(await elapsedMs(async () => (reply = await request())));
    probe.keep?.(JSON.parse(reply) as Record<string, string>);
    if (!probe.coldOnly) timesMs.warm.push(await elapsedMs(request));
  }
  const sample: Sample = {};
  for (const [kind, times] of Object.entries(timesMs).filter(([, times]) => times.length > 0)) {
    sample[`${kind} p50 ms`] = percentile(times, 0.5);
    sample[`${kind} p99 ms`] = percentile(times, 0.99);
  }
  return sample;
}

/** The catalog, and a full leaderboard. */
async function fetchSiteData({ sim, services, idle }: Product): Promise<void> {
  for (let place = 0; place < 1000; place++)
    sim.addPlayer(`Ranked${place}`, { games: 1, rp: 10_000 - place });
  for (const job of ['catalog', 'leaderboard']) {
    await services.queue.push(job, { lane: 'import' });
    await idle();
  }
}

async function measure(product: Product, participants: number, rounds: number): Promise<Findings> {
  const games = [VETERAN_GAMES, ...keenPlayers(participants / 5000)];
  const [veteran, ...keen] = await populate(product, { games, participants });
  await fetchSiteData(product);
  const samples = rounds * SAMPLES_A_ROUND;
  const probes = probesOf(product, { veteran: veteran!, keen }, samples);
  const routes: Figure[] = [];
  await profiled('size', product.running('api'), async () => {
    for (const probe of probes)
      routes.push(...figuresOf(probe.name, [await timeRoute(product, probe, samples)]));
  });

  const checks = probes
    .map(({ name, limitMs = LIMIT_MS }) => ({
      name,
      limitMs,
      ms: medianOf(routes, name, 'cold p99 ms'),
    }))
    .sort((a, b) => b.ms - a.ms);
  // Every miss, and the slowest route under each limit.
  const targets = checks
    .filter(({ limitMs }) => limitMs < Infinity)
    .filter(
      (one) =>
        one.ms > one.limitMs || one === checks.find(({ limitMs }) => limitMs === one.limitMs),
    )
    .map(({ name, limitMs, ms }) => atMost(limitMs, `cold p99 ms of ${name}`, ms));
  return { figures: routes, targets };
}

function atSize(name: string, participants: number): Suite {
  return {
    name,
    description: `every route with ${participants.toLocaleString('en')} participants and their kept rows`,
    run: ({ rounds }) =>
      onProduct({ roles: ['api', 'worker'], postgres: LOADING_POSTGRES }, (product) =>
        measure(product, participants, rounds),
      ),
  };
}

export const sizeSmall = atSize('size-small', 1_000_000);
export const size = atSize('size', 10_000_000);
