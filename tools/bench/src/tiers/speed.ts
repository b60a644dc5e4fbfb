import { setTimeout as sleep } from 'node:timers/promises';
import type { Characters } from '@restat/contracts';
import { flushAndTally, saveLobbies } from '@restat/e2e';
import { FEATURES } from '@restat/features';
import { startRebuild, stepRebuild } from '@restat/figures';
import { HOUR_MS } from '@restat/stats';
import { rollupsOf } from '@restat/work';
import { sql } from 'kysely';
import { onProduct, type Product } from '../product/product.ts';
import { elapsedMs } from '../product/usage.ts';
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
      const firstId = product.sim.truth.idAt(Date.now() - 3 * HOUR_MS);
      const gameIds = Array.from({ length: SEED_IDS }, (_, index) => firstId + index);
      await saveLobbies(product, gameIds);
      await flushAndTally(product);
      const rows = await multiplyParticipants(db, PARTICIPANTS / DAYS);
      await sql`vacuum analyze`.execute(db);
      const rebuildMs = await elapsedMs(async () => {
        await startRebuild(db, { stage: 'days' });
        while (await stepRebuild(db, rollupsOf(FEATURES)));
      });
      const rollUp = (1000 * rows) / rebuildMs;
      await repeatRollups(db, product.sim.seasonId);
      const { list, page } = await readPages(product);
      return {
        figures: [
          ...figuresOf('Rollups', [{ 'rows/s': rollUp }]),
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

/** One visitor after another, on an API that has nothing cached. Characters are opened as often as they are played. */
async function readPages({ http, site }: Product): Promise<Record<'list' | 'page', Sample>> {
  async function timed(pathOf: (index: number) => string, pauseMs = 0): Promise<Sample> {
    const times: number[] = [];
    for (let index = 0; index < REQUESTS; index++) {
      const query = `${PERIODS[index % PERIODS.length]}&${TIER_FILTERS[index % TIER_FILTERS.length]}`;
      const path = `/api/characters${pathOf(index)}?${query}`;
      const ms = await elapsedMs(async () => {
        const headers = { 'accept-encoding': 'gzip' };
        const { statusCode, body } = await http.request({ method: 'GET', path, headers });
        await body.arrayBuffer();
        if (statusCode !== 200) throw new Error(`${path} gave ${statusCode}`);
      });
      times.push(ms);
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
