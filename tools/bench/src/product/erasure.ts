import { unscrubbedPeople } from '@restat/matches';
import { atMost, figuresOf, medianOf, percentile, type Sample, type Suite } from '../suite.ts';
import { LOADING_POSTGRES, populate, type Resident } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { elapsedMs } from './usage.ts';

const GAMES = { busy: 1000, veteran: 10_000, clicker: 200 };
const IDLE_CLICKS = 30;

function hideMs({ site }: Product, { player }: Resident): Promise<number> {
  return elapsedMs(() => site.admin.call('DELETE', `/api/admin/players/${player.nickname}`));
}

async function measure(product: Product, resident: Resident, clicker: Resident): Promise<Sample> {
  async function clickMs(goOn: (clicks: number) => Promise<boolean>): Promise<number> {
    const timesMs: number[] = [];
    do {
      clicker.player.play(1);
      timesMs.push(await elapsedMs(() => product.click(clicker.player.nickname)));
    } while (await goOn(timesMs.length));
    return percentile(timesMs, 0.5);
  }
  const idleMs = await clickMs(async (clicks) => clicks < IDLE_CLICKS);
  const hiddenMs = await hideMs(product, resident);
  const startedAt = performance.now();
  const meanwhileMs = await clickMs(
    async () => (await unscrubbedPeople(product.store.db)).length > 0,
  );
  return {
    'hidden ms': hiddenMs,
    'scrubbed s': (performance.now() - startedAt) / 1000,
    'click idle ms': idleMs,
    'click meanwhile ms': meanwhileMs,
  };
}

export const erasure: Suite = {
  name: 'erasure',
  description: 'erasing players of 1,000 and 10,000 whole lobbies, and clicks meanwhile',
  run: () =>
    onProduct(
      { postgres: LOADING_POSTGRES, simulator: { behaviour: { latencyMs: 50 } } },
      async (product) => {
        const [busy, veteran, clicker] = await populate(product, { games: Object.values(GAMES) });
        const figures = [
          ...figuresOf('1,000 games', [await measure(product, busy!, clicker!)]),
          ...figuresOf('10,000 games', [{ 'hidden ms': await hideMs(product, veteran!) }]),
        ];
        const of = (metric: string): number => medianOf(figures, '1,000 games', metric);
        const slowing = of('click meanwhile ms') / of('click idle ms');
        const targets = [
          atMost(1000, 'ms until hidden', medianOf(figures, '10,000 games', 'hidden ms')),
          atMost(2, 'a click meanwhile, over idle', slowing),
        ];
        return { figures, targets };
      },
    ),
};
