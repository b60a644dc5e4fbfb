import { advanceRebuild, describeProgress, rebuildProgress, startRebuild } from '@restat/figures';
import { retryAllSetAside } from '@restat/renewals';
import type { Config } from '@restat/runtime';
import { withServices } from '../connect.ts';
import { progressPrinter } from '../progress.ts';

export function rebuild(config: Config, { restart = false }: { restart?: boolean }): Promise<void> {
  return withServices(config, async (services) => {
    const { store } = services;
    const running = restart ? null : await rebuildProgress(store.db);
    if (running) console.log(`Going on with an unfinished rebuild. ${describeProgress(running)}`);
    else await startRebuild(store.db);

    const print = progressPrinter();
    for (let progress; (progress = await advanceRebuild(services));)
      print(describeProgress(progress));
    const { stored, left } = await retryAllSetAside(services);
    if (stored + left > 0) console.log(`Rows that were set aside: ${stored} stored, ${left} left.`);
    console.log('Rebuilt.');
  });
}
