import { until } from '@restat/e2e';
import { DAY_MS } from '@restat/stats';
import type { Product } from './product.ts';
import { storePlayers } from './store-players.ts';

const OVERDUE_PLAYERS = 10_000;

/**
 * Stores players whose periodic renewal is overdue, and has the scheduler queue them. Each has a
 * new ranked game, so that a renewal costs the most it usually can: a page and a rank. Resolves to
 * their nicknames, in the order of their ids.
 */
export async function queueOverduePlayers(product: Product, perSecond: number): Promise<string[]> {
  const { services } = product;
  const nicknames = Array.from({ length: OVERDUE_PLAYERS }, (_, index) => `Overdue${index + 1}`);
  await product.running('scheduler')[0]?.stop();
  await services.queue.pause();

  await storePlayers(product, nicknames, { at: Date.now() - 15 * DAY_MS, perSecond });

  // A new leader rebuilds the schedule from Postgres.
  await product.start('scheduler');
  await until(
    'every player is queued',
    async () => {
      const { lanes } = await services.queue.stats();
      return lanes.reduce((sum, { depth }) => sum + depth, 0) >= OVERDUE_PLAYERS;
    },
    60_000,
  );
  await services.queue.resume();
  return nicknames;
}
