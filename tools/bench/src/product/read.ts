import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { playerPath } from '@restat/e2e';
import express from 'express';
import { Pool } from 'undici';
import { defineRole } from '../role.ts';
import { atLeast, interleave, medianOf } from '../suite.ts';
import type { Figure, Sample, Suite } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { insertGames, insertPlayers } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { profiled } from './profiler.ts';
import { elapsedMs } from './usage.ts';

const CONNECTIONS = 32;
const REQUESTS = 15_000;
const SIZES = [300, 10_000];
const ROUTES = { profile: '', games: '/games', summary: '/summary' };

/** No middleware, ETag or X-Powered-By, and bodies that are ready to send. */
const startBare = defineRole('bare-express', async (texts: Record<string, string>) => {
  const bodies = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
  const app = express().disable('etag').disable('x-powered-by');
  app.get('/api/players/:nickname{/:part}', (request, response) => {
    response.type('json').send(bodies.get(request.path));
  });
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: () => `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
});

/** Undici's lowest level, which builds no stream for a body, so that the server is the limit. */
function get(pool: Pool, path: string): Promise<void> {
  return new Promise((resolve, reject) => {
    pool.dispatch(
      { method: 'GET', path },
      {
        onConnect: () => {},
        onHeaders(status) {
          if (status !== 200) reject(new Error(`${path} gave ${status}`));
          return true;
        },
        onData: () => true,
        onComplete: () => resolve(),
        onError: reject,
      },
    );
  });
}

/** Resolves to requests a second. */
async function load(pool: Pool, path: string): Promise<number> {
  const ms = await elapsedMs(() => inFlight(CONNECTIONS, REQUESTS, () => get(pool, path)));
  return (REQUESTS / ms) * 1000;
}

async function measureReads(product: Product, rounds: number): Promise<Figure[]> {
  const paths = new Map<string, string>();
  const bodies: Record<string, string> = {};
  await product.idle();
  for (const games of SIZES) {
    const cohort = { prefix: 'Reader', firstId: games, players: 1, games };
    await insertPlayers(product.store.db, cohort);
    await insertGames(product.store.db, cohort, product.sim.seasonId);
    for (const [route, rest] of Object.entries(ROUTES)) {
      const path = playerPath(`Reader${games}`, rest);
      paths.set(`${route}, ${games} games`, path);
      bodies[path] = await (await fetch(product.url + path)).text();
    }
  }

  const bare = await startBare(bodies);
  const barePool = new Pool(await bare.call('url'));
  async function measureBare(path: string): Promise<Sample> {
    const beforeMs = await bare.cpuMs();
    const rate = await load(barePool, path);
    const cpuMs = (await bare.cpuMs()) - beforeMs;
    return { 'bare req/s': rate, 'bare CPU µs': (cpuMs * 1000) / REQUESTS };
  }
  async function measureRestat(path: string): Promise<Sample> {
    let rate = 0;
    const cpu = await product.cpuDuring(async () => {
      rate = await load(product.http, path);
    });
    return {
      'req/s': rate,
      'API CPU µs': (cpu.api * 1000) / REQUESTS,
      'Redis CPU µs': (cpu.Redis * 1000) / REQUESTS,
    };
  }

  try {
    for (const pool of [product.http, barePool])
      for (const path of paths.values()) await load(pool, path);
    return await profiled('read', product.running('api'), () =>
      interleave([...paths.keys()], rounds, async (subject) => {
        const path = paths.get(subject) ?? '';
        const [ours, theirs] = [await measureRestat(path), await measureBare(path)];
        return { ...ours, ...theirs, '% of bare': (100 * ours['req/s']!) / theirs['bare req/s']! };
      }),
    );
  } finally {
    await barePool.destroy();
    await bare.stop();
  }
}

export const read: Suite = {
  name: 'read',
  description: `warm reads on ${CONNECTIONS} connections, against bare Express sending the same body`,
  async run({ rounds }) {
    const figures = await onProduct({}, (product) => measureReads(product, rounds));
    const targets = SIZES.map((games) => `profile, ${games} games`).map((subject) =>
      atLeast(70, `% of bare Express, ${subject}`, medianOf(figures, subject, '% of bare')),
    );
    return { figures, targets };
  },
};
