import { setTimeout as sleep } from 'node:timers/promises';
import { type Census, playerPath } from '@restat/contracts';
import { io, type Socket } from 'socket.io-client';
import { atLeast, type Figure, figuresOf, percentile, type Sample, type Suite } from '../suite.ts';
import { getPage } from './get-page.ts';
import { inFlight } from './in-flight.ts';
import { LOADING_POSTGRES, populate, type Resident } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { elapsedMs, residentMb } from './usage.ts';

const PLAYERS = 2000;
/** A visitor opens a page this often, and keeps a socket open on the last profile. */
const READS_FOR_SECONDS = 30;
const PROFILE_SHARE = 0.75;
/** Of the profiles that are opened. Each click finds a new game. */
const RENEWED_SHARE = 0.1;
/** A production key, of which the census takes what the clicks leave. */
const KEY_RPS = 50;
const GAME_MS = 50;

const STEPS = [500, 1000, 1500, 2000, 3000, 4000, 6000, 8000];
const STEP_SECONDS = 10;
/** A server holds its visitors while nothing fails, and 95% of pages and clicks are this quick. */
const PAGE_MS = 250;
const CLICK_MS = 1000;

/** Visitors whose pages come at random times, whether or not the server keeps up. */
class Crowd {
  readonly #sockets: Socket[] = [];

  constructor(
    private readonly product: Product,
    private readonly residents: Resident[],
  ) {}

  /** By Zipf's law: the ten most popular players get a third of the views, and most are rarely seen. */
  #anyPlayer(): Resident {
    return this.residents[Math.floor(PLAYERS ** Math.random()) - 1]!;
  }

  async #watch(visitor: number, { player: { nickname } }: Resident): Promise<void> {
    const socket = io(this.product.url, {
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
    });
    await new Promise((resolve, reject) => {
      socket.emit('watchPlayer', { nickname }).once('player', resolve);
      for (const event of ['connect_error', 'refused', 'disconnect']) socket.once(event, reject);
    });
    this.#sockets[visitor]?.close();
    this.#sockets[visitor] = socket;
  }

  async #view(visitor: number, times: { page: number[]; click: number[] }): Promise<void> {
    const { http, click } = this.product;
    const resident = this.#anyPlayer();
    const profile = playerPath(resident.player.nickname);
    const others = ['/', '/leaderboard', '/characters', `/games/${resident.gameIds.at(-1)}`];
    const path =
      Math.random() < PROFILE_SHARE ? profile : others[Math.floor(Math.random() * others.length)]!;
    times.page.push(await elapsedMs(() => getPage(http, path)));
    await getPage(http, '/api/catalog?language=en');
    if (path !== profile) return;
    await this.#watch(visitor, resident);
    if (Math.random() > RENEWED_SHARE) return;
    resident.player.play(1, { mode: 'ranked' });
    times.click.push(await elapsedMs(() => click(resident.player.nickname)));
    const parts = ['', '/games?scope=opening', '/summary?scope=opening', '/insights?scope=opening'];
    await Promise.all(parts.map((part) => getPage(http, `/api${profile}${part}`)));
  }

  async browse(visitors: number): Promise<Sample> {
    const present = this.#sockets.length;
    await inFlight(16, visitors - present, (index) =>
      this.#watch(present + index, this.#anyPlayer()),
    );
    const times = { page: [], click: [] };
    const views: Promise<unknown>[] = [];
    let failures = 0;
    const start = performance.now();
    for (let at = 0; at < STEP_SECONDS * 1000;) {
      at -= (Math.log(1 - Math.random()) * READS_FOR_SECONDS * 1000) / visitors;
      const early = start + at - performance.now();
      if (early > 0) await sleep(early);
      views.push(this.#view(Math.floor(Math.random() * visitors), times).catch(() => failures++));
    }
    await Promise.all(views);
    return {
      'pages/s': views.length / STEP_SECONDS,
      'page p50 ms': percentile(times.page, 0.5),
      'page p95 ms': percentile(times.page, 0.95),
      'click p95 ms': percentile(times.click, 0.95),
      failures,
      'API MB': residentMb(this.product.running('api')[0]!.pid),
    };
  }

  leave(): void {
    for (const socket of this.#sockets) socket.close();
  }
}

async function mostHeld(product: Product, figures: Figure[]): Promise<number> {
  // The 200 most popular have long histories.
  const games = Array.from({ length: PLAYERS }, (_, index) => (index < 200 ? 200 : 25));
  product.sim.setRateLimit(null);
  const crowd = new Crowd(product, await populate(product, { games }));
  product.sim.setRateLimit(KEY_RPS);
  product.sim.behaviour.latencyMs = GAME_MS;
  // The census starts from a settled game that the simulator knows, which the copied ones are not.
  await product.click(product.sim.addPlayer('First', { games: 30 }).nickname);
  await product.start('scheduler');
  const census = async (): Promise<Census> =>
    (await product.site.get('/api/census')).body as Census;
  let held = 0;
  try {
    // Once unmeasured, so that the code is compiled and the census has begun.
    await crowd.browse(STEPS[0]!);
    for (const visitors of STEPS) {
      const before = await census();
      const sample = await crowd.browse(visitors);
      const after = await census();
      sample['census ids'] = after.idsRead - before.idsRead;
      if (after.state !== 'reading') console.error(`The census is ${after.state}: ${after.reason}`);
      figures.push(...figuresOf(`${visitors} visitors`, [sample]));
      if (sample.failures || sample['page p95 ms']! > PAGE_MS || sample['click p95 ms']! > CLICK_MS)
        break;
      held = visitors;
    }
  } finally {
    crowd.leave();
  }
  return held;
}

export const visitors: Suite = {
  name: 'visitors',
  description: 'how many visitors a server holds, with renewals, the census and open sockets',
  async run() {
    const figures: Figure[] = [];
    const held = await onProduct(
      {
        roles: ['api', 'worker'],
        env: { ER_API_RPS: String(KEY_RPS), CENSUS: 'on' },
        simulator: { crowd: {} },
        postgres: LOADING_POSTGRES,
      },
      (product) => mostHeld(product, figures),
    );
    const ids = figures
      .filter(({ metric }) => metric === 'census ids')
      .reduce((sum, { median }) => sum + median, 0);
    return {
      figures: [...figures, ...figuresOf('held', [{ visitors: held }])],
      targets: [atLeast(1, 'ids that the census read meanwhile', ids)],
    };
  },
};
