import { setTimeout as sleep } from 'node:timers/promises';
import type { Characters } from '@restat/contracts';
import type { Database } from '@restat/db';
import { saveLobbies } from '@restat/e2e';
import { FEATURES } from '@restat/features';
import { startRebuild, stepRebuild, tallyQueued } from '@restat/figures';
import { flushBatch } from '@restat/renewals';
import { HOUR_MS } from '@restat/stats';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { onProduct, type Product } from '../product/product.ts';
import { atLeast, atMost, figuresOf, percentile, type Sample, type Suite } from '../suite.ts';
import { DAYS, multiplyParticipants, repeatRollups } from './busy-fortnight.ts';

const PARTICIPANTS = 10_000_000;
const SEED_IDS = 1500;
const REQUESTS = 1000;

/** The lists' visitors come for longer than a list is kept, so that some find it expired. */
const LIST_PAUSE_MS = 70;

const PERIODS = ['patch=latest', 'days=7', 'days=30'];
const TIER_FILTERS = ['', 'tier=platinum', 'tier=diamond', 'onlyTier=gold', 'onlyTier=mythril'];

export const tierSpeed: Suite = {
  name: 'tier-speed',
  description: 'Rolling up, the tier list and character pages, at ten million participants',
  run: () =>
    onProduct({ roles: ['api', 'worker'], simulator: { crowd: {} } }, async (product) => {
      const { db } = product.store;
      await product.services.queue.push('catalog', { lane: 'click' });
      const lobbies = await storeLobbies(product);
      const rows = await multiplyParticipants(db, PARTICIPANTS / DAYS);
      await sql`vacuum analyze`.execute(db);
      const rollUp = rows / (await secondsOf(() => rebuild(db, 'days')));
      await repeatRollups(db, product.sim.seasonId);
      const rollupBytes = (await bytesOf(db, 'character_%')) / (rows * DAYS);
      const { list, page } = await readPages(product);
      return {
        figures: [
          ...figuresOf('Whole lobbies', [lobbies]),
          ...figuresOf('Rollups', [{ 'rows/s': rollUp, 'bytes a row': rollupBytes }]),
          ...figuresOf('Tier list', [list]),
          ...figuresOf('Character page', [page]),
        ],
        targets: [
          atLeast(20_000, 'Rows that a rebuild rolls up a second', rollUp),
          atMost(50, 'Tier list, p99 ms', list['p99 ms']!),
          atMost(50, 'Character page, p99 ms', page['p99 ms']!),
        ],
      };
    }),
};

async function secondsOf(run: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await run();
  return (performance.now() - began) / 1000;
}

async function rebuild(db: Database, stage?: 'days'): Promise<void> {
  await startRebuild(db, { stage });
  while (await stepRebuild(db, rollupsOf(FEATURES)));
}

async function bytesOf(db: Database, tablesLike: string): Promise<number> {
  const { rows } = await sql<{ bytes: number }>`
    select sum(pg_total_relation_size(relid))::bigint as bytes
    from pg_stat_user_tables where relname like ${tablesLike}
  `.execute(db);
  return rows[0]!.bytes;
}

/** The simulator's own lobbies, through the flush, and then through every stage of a rebuild. */
async function storeLobbies(product: Product): Promise<Sample> {
  const { store, services, sim } = product;
  const firstId = sim.truth.idAt(Date.now() - 3 * HOUR_MS);
  await saveLobbies(
    product,
    Array.from({ length: SEED_IDS }, (_, index) => firstId + index),
  );
  let [lobbies, rows] = [0, 0];
  const flushing = await secondsOf(async () => {
    for (let flushed; (flushed = await flushBatch(services)).entries > 0;) {
      lobbies += flushed.entries;
      rows += flushed.games;
    }
    while (await tallyQueued(store.db));
  });
  return {
    'stored and tallied/s': lobbies / flushing,
    'bytes a row': (await bytesOf(store.db, '%')) / rows,
    'whole rebuild rows/s': rows / (await secondsOf(() => rebuild(store.db))),
  };
}

/** One visitor after another, on an API that has nothing cached. Characters are opened as often as they are played. */
async function readPages({ http, site }: Product): Promise<Record<'list' | 'page', Sample>> {
  async function timed(pathOf: (index: number) => string, pauseMs = 0): Promise<Sample> {
    const times: number[] = [];
    for (let index = 0; index < REQUESTS; index++) {
      const query = `${PERIODS[index % PERIODS.length]}&${TIER_FILTERS[index % TIER_FILTERS.length]}`;
      const path = `/api/characters${pathOf(index)}?${query}`;
      const seconds = await secondsOf(async () => {
        const headers = { 'accept-encoding': 'gzip' };
        const { statusCode, body } = await http.request({ method: 'GET', path, headers });
        await body.arrayBuffer();
        if (statusCode !== 200) throw new Error(`${path} gave ${statusCode}`);
      });
      times.push(seconds * 1000);
      await sleep(pauseMs);
    }
    const [p50, p99] = [percentile(times, 0.5), percentile(times, 0.99)];
    return {
      'p50 ms': p50,
      'p99 ms': p99,
      'first ms': times[0]!,
      'slowest ms': Math.max(...times),
    };
  }

  const list = await timed(() => '', LIST_PAUSE_MS);
  const { characters } = (await site.get<Characters>('/api/characters')).body;
  const paths = characters.flatMap(({ characterCode, weaponCode, pickRate }) =>
    Array<string>(Math.ceil(pickRate * REQUESTS)).fill(`/${characterCode}/${weaponCode}`),
  );
  return { list, page: await timed((index) => paths[index]!) };
}
