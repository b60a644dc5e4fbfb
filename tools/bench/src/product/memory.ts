import { setTimeout as sleep } from 'node:timers/promises';
import { CACHE_PREFIX, clearCache } from '@restat/db';
import { playerPath } from '@restat/e2e';
import { io, type Socket } from 'socket.io-client';
import {
  atMost,
  figuresOf,
  type Findings,
  medianOf,
  percentile,
  type Sample,
  type Suite,
} from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { LOADING_POSTGRES, populate, type Resident } from './population.ts';
import { type Cpu, onProduct, PARTS, type Product } from './product.ts';
import { addRegulars } from './regulars.ts';
import { residentMb } from './usage.ts';

/** V8 collects the garbage of start-up some seconds later. */
const SETTLE_MS = 15_000;
const IDLE_ROUND_MS = 5000;
const SOCKETS = 5000;
const RENEWALS_A_PLAYER = 100;
const SAMPLE_EVERY = 100;

const CACHED_SIZES = [10, 300, 5000];
const STRETCHES = 4;

function percentOfCore(cpu: Cpu, overMs: number): Sample {
  const parts = PARTS.map((part) => [part, (100 * cpu[part]) / overMs] as const);
  return { all: parts.reduce((sum, [, share]) => sum + share, 0), ...Object.fromEntries(parts) };
}

async function idleCpu(product: Product, rounds: number): Promise<Findings> {
  await sleep(SETTLE_MS);
  const samples: Sample[] = [];
  while (samples.length < rounds)
    samples.push(percentOfCore(await product.cpuDuring(() => sleep(IDLE_ROUND_MS)), IDLE_ROUND_MS));
  const figures = figuresOf('idle, % of a core', samples);
  const share = medianOf(figures, 'idle, % of a core', 'all');
  return { figures, targets: [atMost(2, '% of a core when idle', share)] };
}

async function cachedBytes({ store, site }: Product, residents: Resident[]): Promise<Findings> {
  const findings: Findings = { figures: [], targets: [] };
  for (const { player, gameIds } of residents) {
    const games = gameIds.length;
    await clearCache(store);
    await site.profile(player.nickname);
    let bytes = 0;
    for (const key of await store.redis.keys(`${CACHE_PREFIX}*`))
      bytes += (await store.redis.memory('USAGE', key, 'SAMPLES', 0)) ?? 0;
    const subject = `bytes a cached game, of ${games}`;
    findings.figures.push(...figuresOf(subject, [{ Redis: bytes / games }]));
  }
  return findings;
}

/** Resident size through many renewals, of which every tenth is followed by a look at the games. */
async function soak(product: Product, renewals: number): Promise<Findings> {
  const regulars = await addRegulars(product, 'Regular', renewals / RENEWALS_A_PLAYER);
  const findings: Findings = { figures: [], targets: [] };
  const stretches: Sample[][] = [];
  while (stretches.length < STRETCHES) {
    const samples: Sample[] = [];
    await inFlight(16, renewals / STRETCHES, async (index) => {
      await regulars.renew();
      const nickname = regulars.nicknames[(index / 10) % regulars.nicknames.length];
      if (nickname) await product.site.get(playerPath(nickname, '/games'));
      if (index % SAMPLE_EVERY > 0) return;
      samples.push(
        Object.fromEntries(product.processes.map(({ role, pid }) => [role, residentMb(pid)])),
      );
    });
    const done = (stretches.push(samples) * renewals) / STRETCHES;
    findings.figures.push(...figuresOf(`MB, up to renewal ${done}`, samples));
  }
  for (const { role } of product.processes) {
    const sizes = stretches.map((samples) => samples.map((sample) => sample[role] ?? NaN));
    const [second, last] = [1, STRETCHES - 1].map((at) => percentile(sizes[at] ?? [], 0.5));
    findings.targets.push(
      atMost(250, `MB of the ${role} at its largest`, Math.max(...sizes.flat())),
      atMost(1.1, `the ${role}'s last quarter over its second`, last! / second!),
    );
  }
  return findings;
}

/** Five sockets watch each of 1,000 players. */
async function holdSockets(product: Product, residents: Resident[]): Promise<Findings> {
  const sockets: Socket[] = [];
  try {
    await inFlight(32, SOCKETS, (index) => {
      const options = { transports: ['websocket'], forceNew: true, reconnection: false };
      const socket = io(product.url, options);
      sockets.push(socket);
      const { nickname } = residents[index % residents.length]!.player;
      return new Promise((resolve, reject) => {
        socket.emit('watchPlayer', { nickname }).once('player', resolve);
        for (const event of ['connect_error', 'refused', 'disconnect']) socket.once(event, reject);
      });
    });
    const samples: Sample[] = [];
    // Long enough for a round of pings.
    const cpu = await product.cpuDuring(() =>
      inFlight(1, 30, async () => {
        samples.push({ api: residentMb(product.running('api')[0]!.pid) });
        await sleep(1000);
      }),
    );
    if (!sockets.every(({ connected }) => connected)) throw new Error('A socket was dropped');
    const figures = [
      ...figuresOf(`MB with ${SOCKETS} sockets`, samples),
      ...figuresOf(`${SOCKETS} sockets, % of a core`, [percentOfCore(cpu, 30_000)]),
    ];
    return { figures, targets: [atMost(400, `MB with ${SOCKETS} sockets`, figures[0]!.max)] };
  } finally {
    for (const socket of sockets) socket.close();
  }
}

function overRenewals(name: string, renewals: number): Suite {
  return {
    name,
    description: `idle CPU, cache size, ${renewals.toLocaleString('en')} renewals, then open sockets`,
    run: ({ rounds }) =>
      onProduct({ roles: ['api', 'worker'], postgres: LOADING_POSTGRES }, async (product) => {
        const games = [...CACHED_SIZES, ...Array<number>(SOCKETS / 5).fill(100)];
        const residents = await populate(product, { games });
        await product.start('scheduler');
        const parts = [
          await idleCpu(product, rounds),
          await cachedBytes(product, residents.slice(0, CACHED_SIZES.length)),
          await soak(product, renewals),
          await holdSockets(product, residents.slice(CACHED_SIZES.length)),
        ];
        return {
          figures: parts.flatMap(({ figures }) => figures),
          targets: parts.flatMap(({ targets }) => targets),
        };
      }),
  };
}

export const memorySmall = overRenewals('memory-small', 10_000);
export const memory = overRenewals('memory', 100_000);
