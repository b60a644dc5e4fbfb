import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '@restat/e2e';
import type { Call } from '@restat/simulator';
import { atLeast, atMost, figuresOf, type Findings, type Sample, type Suite } from '../suite.ts';
import { inFlight } from './in-flight.ts';
import { queueOverduePlayers } from './overdue-players.ts';
import { onProduct, type Product, type ProductOptions } from './product.ts';
import { elapsedMs } from './usage.ts';

const UPSTREAM_MS = 50;
const BURST = 20;
const LOWER_LIMIT = 20;
const WINDOW_MS = 15_000;

/** What reached the game while `run` ran, as shares of the limit that it enforces. */
async function spending(
  { sim }: Product,
  limit: number,
  run: () => Promise<unknown>,
): Promise<Sample> {
  const from = sim.calls.length;
  const seconds = (await elapsedMs(run)) / 1000;
  const calls = sim.calls.slice(from).filter(({ kind }) => kind !== 'l10nFile');
  const served = calls.filter(({ throttled }) => !throttled);
  return {
    '% used': (100 * served.length) / (limit * seconds),
    '% throttled': 100 * (1 - served.length / calls.length),
    'players/s': new Set(pagesAmong(served).map(({ nickname }) => nickname)).size / seconds,
  };
}

function pagesAmong(calls: Call[]): Call[] {
  return calls.filter(({ kind, throttled }) => kind === 'games' && !throttled);
}

async function firstRenewal(product: Product, { figures, targets }: Findings): Promise<void> {
  const { sim, site } = product;
  const { nickname } = sim.addPlayer('Newcomer', { games: 300, rp: 4000 });
  await until('the site has its own data', async () => {
    return (await site.get('/api/leaderboard')).body.seasonId;
  });
  await product.idle();
  const firstMs = await elapsedMs(() => product.click(nickname));
  const restMs = await elapsedMs(() =>
    until('the import ends', async () => (await site.profile(nickname)).history.complete, 90_000),
  );
  const pages = pagesAmong(sim.calls).map(({ next }) => next);
  const stored = (await site.profile(nickname)).history.games;
  figures.push(
    ...figuresOf('first games of 300', [{ ms: firstMs }]),
    ...figuresOf('all 300', [{ ms: firstMs + restMs }]),
  );
  targets.push(
    atMost(4000, 'ms to the first games of 300', firstMs),
    atLeast(300, 'games stored', stored),
    atMost(0, 'pages fetched twice', pages.length - new Set(pages).size),
  );
}

async function timeClick({ sim, click }: Product, nickname: string): Promise<Sample> {
  const clickedAt = Date.now();
  const ms = await elapsedMs(() => click(nickname));
  const call = pagesAmong(sim.calls).findLast((page) => page.nickname === nickname);
  return { ms, 'ms to the call': (call?.at ?? NaN) - clickedAt };
}

/** How many of one client's clicks reach the game between another client's click and its call. */
async function behindBurst(product: Product, nicknames: string[], round: number): Promise<Sample> {
  const { sim, site } = product;
  const [other = '', ...burst] = nicknames;
  await site.profile(other);
  const busy = site.from(`192.0.2.${round + 1}`);
  await Promise.all(burst.map((nickname) => busy.renew(nickname, '?wait=0')));
  const from = sim.calls.length;
  const click = await timeClick(product, other);
  const called = pagesAmong(sim.calls.slice(from)).map(({ nickname = '' }) => nickname);
  const ahead = called.slice(0, called.indexOf(other)).filter((name) => burst.includes(name));
  return { ...click, 'renewals ahead': ahead.length };
}

async function withBacklog(
  product: Product,
  limit: number,
  rounds: number,
  { figures, targets }: Findings,
): Promise<void> {
  const nicknames = await queueOverduePlayers(product, limit);
  const periodic = await spending(product, limit, () => sleep(WINDOW_MS));
  const clicks: Sample[] = [];
  const bursts: Sample[] = [];
  const clicking = await spending(product, limit, async () => {
    await inFlight(1, 2 * rounds, async () => {
      const nickname = nicknames.pop()!;
      // As in a browser, the profile is open first, and the click comes at any point of a slot.
      await product.site.profile(nickname);
      await sleep((Math.random() * 1000) / limit);
      clicks.push(await timeClick(product, nickname));
    });
    await inFlight(1, rounds, async (round) => {
      bursts.push(await behindBurst(product, nicknames.splice(-BURST - 1), round));
    });
  });
  const slowestMs = Math.max(...clicks.map(({ ms }) => ms!));
  figures.push(
    ...figuresOf('periodic renewal', [periodic]),
    ...figuresOf('the same with clicks', [clicking]),
    ...figuresOf('a click behind 10,000 jobs', clicks),
    ...figuresOf(`a click behind a burst of ${BURST}`, bursts),
  );
  const throttled = Math.max(periodic['% throttled']!, clicking['% throttled']!);
  const ahead = Math.max(...bursts.map((burst) => burst['renewals ahead']!));
  targets.push(
    atLeast(limit === 1 ? 85 : 95, '% of the budget used', periodic['% used']!),
    atMost(1, '% of calls throttled', throttled),
    atMost(2000 / limit + UPSTREAM_MS, 'ms of the slowest click', slowestMs),
    atMost(2, "most renewals of a burst ahead of another's click", ahead),
  );
  if (limit > 1) targets.push(atLeast(20, 'players/s', periodic['players/s']!));
}

async function lowerLimit(product: Product, { figures, targets }: Findings): Promise<void> {
  product.sim.setRateLimit(LOWER_LIMIT);
  const window = (): Promise<Sample> => spending(product, LOWER_LIMIT, () => sleep(WINDOW_MS));
  const [first, settled] = [await window(), await window()];
  const real = `a real limit of ${LOWER_LIMIT}/s`;
  figures.push(
    ...figuresOf(`${real}, at first`, [first]),
    ...figuresOf(`${real}, later`, [settled]),
  );
  targets.push(atMost(1, `% of calls throttled later, with ${real}`, settled['% throttled']!));
}

async function behindCensus(
  product: Product,
  rounds: number,
  { figures, targets }: Findings,
): Promise<void> {
  const { sim, site } = product;
  const { nickname } = sim.addPlayer('Clicker', { games: 1 });
  await product.click(nickname);
  await until(
    'the census reads',
    async () => (await site.get('/api/census')).body.state === 'reading',
    300_000,
  );
  const clicks: Sample[] = [];
  const spent = await spending(product, 1, () =>
    inFlight(1, 4 * rounds, async () => {
      await sleep(2000 + Math.random() * 1000);
      clicks.push(await timeClick(product, nickname));
    }),
  );
  figures.push(...figuresOf('the census, with clicks', [spent]), ...figuresOf('a click', clicks));
  targets.push(
    atLeast(85, '% of the budget used', spent['% used']!),
    atMost(1, '% of calls throttled', spent['% throttled']!),
    atMost(2000 + UPSTREAM_MS, 'ms of the slowest click', Math.max(...clicks.map(({ ms }) => ms!))),
  );
}

function onKey(
  name: string,
  limit: number,
  steps: (product: Product, rounds: number, findings: Findings) => Promise<void>,
  { census = false } = {},
): Suite {
  const options: ProductOptions = {
    roles: ['api', 'scheduler', 'worker', 'worker', 'worker', 'worker'],
    env: { ER_API_RPS: String(limit), TRUST_PROXY: '1', CENSUS: census ? 'on' : 'off' },
    simulator: {
      rps: limit,
      keepCalls: true,
      behaviour: { latencyMs: UPSTREAM_MS },
      crowd: census ? {} : undefined,
    },
  };
  return {
    name,
    description: `four workers and a game API that allows ${limit}/s and answers in ${UPSTREAM_MS} ms`,
    async run({ rounds }) {
      const findings: Findings = { figures: [], targets: [] };
      await onProduct(options, (product) => steps(product, rounds, findings));
      return findings;
    },
  };
}

export const personalKey = onKey('budget-personal', 1, async (product, rounds, findings) => {
  await firstRenewal(product, findings);
  await withBacklog(product, 1, rounds, findings);
});

export const censusKey = onKey('budget-census', 1, behindCensus, { census: true });

export const productionKey = onKey('budget-production', 50, async (product, rounds, findings) => {
  await withBacklog(product, 50, rounds, findings);
  await lowerLimit(product, findings);
});
