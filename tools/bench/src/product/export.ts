import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { repositoryPath, runCommand, temporaryFolder } from '@restat/testing';
import { sql } from 'kysely';
import { atLeast, atMost, figuresOf, medianOf, type Sample, type Suite } from '../suite.ts';
import { copyMatches, storeOriginals } from './copied-matches.ts';
import { LOADING_POSTGRES } from './population.ts';
import { onProduct, type Product } from './product.ts';
import { cpuMs, residentMb } from './usage.ts';

/** Each stage adds so many matches. */
const STAGES = { '5,000 matches': 5000, '25,000 matches': 20_000 };

async function runExport({ env }: Product): Promise<Sample> {
  const folder = await temporaryFolder('export');
  const startedAt = performance.now();
  const bin = repositoryPath('dist/restat.mjs');
  const command = runCommand([process.execPath, bin, 'export', folder], { env, cwd: folder });
  let [largestMb, spentMs] = [0, 0];
  for (let mb; (mb = residentMb(command.pid)); await sleep(50))
    [largestMb, spentMs] = [Math.max(largestMb, mb), cpuMs(command.pid)];
  if ((await command.exitCode) !== 0) throw new Error(command.output());
  const seconds = (performance.now() - startedAt) / 1000;
  const rows = Number(/lacked: ([\d,]+)/.exec(command.output())![1]!.replaceAll(',', ''));
  const bytes = readdirSync(folder).reduce(
    (sum, name) => sum + statSync(join(folder, name)).size,
    0,
  );
  rmSync(folder, { recursive: true });
  return {
    'rows/s': rows / seconds,
    'CPU µs a row': (1000 * spentMs) / rows,
    'bytes a row': bytes / rows,
    'largest MB': largestMb,
  };
}

export const exportSpeed: Suite = {
  name: 'export',
  description: '`restat export` of 5,000 matches, and of 25,000',
  run: ({ rounds }) =>
    onProduct({ roles: [], postgres: LOADING_POSTGRES }, async (product) => {
      const { db } = product.store;
      const originals = await storeOriginals(product.services);
      const figures = [];
      let firstGameId = 1;
      for (const [stage, count] of Object.entries(STAGES)) {
        await copyMatches(db, originals, { firstGameId, count, namedEvery: 10, days: 0.5 });
        await sql`vacuum analyze`.execute(db);
        firstGameId += count;
        const samples: Sample[] = [];
        while (samples.length < rounds) samples.push(await runExport(product));
        figures.push(...figuresOf(stage, samples));
      }
      const [small, large] = Object.keys(STAGES) as [string, string];
      const growth =
        medianOf(figures, large, 'largest MB') / medianOf(figures, small, 'largest MB');
      return {
        figures,
        targets: [
          atLeast(20_000, 'rows a second', medianOf(figures, large, 'rows/s')),
          atMost(300, 'bytes a row', medianOf(figures, large, 'bytes a row')),
          atMost(1.25, 'memory for five times the matches, as a multiple', growth),
        ],
      };
    }),
};
