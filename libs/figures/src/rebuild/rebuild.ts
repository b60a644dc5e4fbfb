import { clearCache, type Database, readDocument, writeDocument } from '@restat/db';
import {
  REBUILD_STAGES,
  type RebuildProgress,
  type RebuildStage,
  storedTiers,
  withMatches,
} from '@restat/matches';
import type { TierTable } from '@restat/stats';
import { type Rollup, rollupsOf, type Services } from '@restat/work';
import { tallySome } from '../rollups/character-tallies.ts';
import { STAGES } from './stages.ts';

/*
 * A rebuild reads typed columns from the archived rows again, and rollups from those. Each step is
 * a short transaction that takes its place among the flushes, so the site goes on meanwhile.
 */

async function beginningOf(db: Database, stage: RebuildStage): Promise<RebuildProgress> {
  return { stage, after: -1, done: 0, total: await STAGES[stage].count(db) };
}

export async function rebuildProgress(db: Database): Promise<RebuildProgress | null> {
  return (await readDocument(db, 'rebuild'))?.running ?? null;
}

/** Starts over, whether or not a rebuild is running. */
export function startRebuild(
  db: Database,
  { stage = 'matches', tiers }: { stage?: RebuildStage; tiers?: TierTable } = {},
): Promise<void> {
  return withMatches(db, async (trx) =>
    writeDocument(trx, 'rebuild', {
      tiers: tiers ?? (await storedTiers(trx)),
      running: await beginningOf(trx, stage),
    }),
  );
}

/** Takes the next step of the running rebuild. Resolves to its progress, or to null once it is over. */
export function stepRebuild(
  db: Database,
  rollups: readonly Rollup[],
): Promise<RebuildProgress | null> {
  return withMatches(db, async (trx) => {
    const rebuild = await readDocument(trx, 'rebuild');
    if (!rebuild?.running) return null;
    const { stage, after, done } = rebuild.running;
    // A day's builds and spreads are whole again before the next day's are taken apart.
    if (await tallySome(trx)) return rebuild.running;
    const stepped = await STAGES[stage].step(trx, rollups, after);
    const next = REBUILD_STAGES[REBUILD_STAGES.indexOf(stage) + 1];
    const running =
      stepped.length > 0
        ? { ...rebuild.running, after: stepped.at(-1)!, done: done + stepped.length }
        : next
          ? await beginningOf(trx, next)
          : null;
    await writeDocument(trx, 'rebuild', { ...rebuild, running });
    return running;
  });
}

/** Like `stepRebuild`, on a running site: after the last step, no figure from before is served. */
export async function advanceRebuild({
  store,
  features,
}: Services): Promise<RebuildProgress | null> {
  if (!(await rebuildProgress(store.db))) return null;
  const progress = await stepRebuild(store.analytics, rollupsOf(features));
  if (!progress) await clearCache(store);
  return progress;
}

export function describeProgress({ stage, done, total }: RebuildProgress): string {
  const [some, all] = [done, Math.max(done, total)].map((count) => count.toLocaleString('en'));
  return `Rebuilding ${stage}: ${some} of about ${all}`;
}
