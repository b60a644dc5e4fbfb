import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { removeOwnPartials } from '@restat/archives';
import { type Database, guardMigrations, readDocument } from '@restat/db';
import { loadPatchDays } from '@restat/figures';
import { type Config, FatalError } from '@restat/runtime';
import { dayOf, listPatches, type Patch } from '@restat/stats';
import { withDatabase } from '../connect.ts';
import { exitOnSignal } from '../exit-on-signal.ts';
import type { ExportShare, ExportStep } from '../export-thread.ts';
import { progressPrinter } from '../progress.ts';
import { bundleUrl } from '../roles.ts';
import { machineMb } from '../up/store-sizes.ts';

/** Encoding is the slow part, so it takes a thread for each core, as far as there is memory. */
const MOST_THREADS = 4;
const MACHINE_MB_A_THREAD = 512;
/** Without a limit, V8 lets garbage grow to several times what is in use. */
const THREAD_HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 256 };

export interface ExportOptions {
  patch?: string;
  from?: string;
  to?: string;
}

export async function exportMatches(
  config: Config,
  folder: string,
  { patch: name, from, to }: ExportOptions,
): Promise<void> {
  if (from && to && from > to) throw new FatalError(`--from ${from} is after --to ${to}.`);
  const find = async (db: Database): Promise<Patch | null> =>
    name === undefined ? null : findPatch(db, name);
  const patch = await withDatabase(config, find, guardMigrations);
  const { matches, rows } = await runThreads({
    databaseUrl: config.DATABASE_URL!,
    folder,
    firstDay: [from, patch?.firstDay].filter(Boolean).sort().at(-1),
    lastDay: [to, patch?.lastDay].filter(Boolean).sort().at(0),
    major: patch?.major,
  });
  if (matches === 0) throw new FatalError('No stored match fits, so nothing was exported.');
  const counted = `${matches.toLocaleString('en')} ${matches === 1 ? 'match' : 'matches'}`;
  console.log(
    `Exported ${counted} to ${folder}. Rows that it lacked: ${rows.toLocaleString('en')}.`,
  );
}

/** Reads a UTC day that is written year first, as in 2026-02-19 or 2026/2/19. */
export function readDay(text: string): string {
  const [, year, month, date] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text.trim()) ?? [];
  const day = `${year}-${month?.padStart(2, '0')}-${date?.padStart(2, '0')}`;
  // JavaScript would take 30 February for a day in March.
  if (!Number.isNaN(Date.parse(day)) && dayOf(Date.parse(day)) === day) return day;
  throw new FatalError(`${text} is not a day. Write it like 2026-02-19.`);
}

async function runThreads(task: Omit<ExportShare, 'thread' | 'threads'>): Promise<ExportStep> {
  exitOnSignal();
  process.once('exit', () => removeOwnPartials(task.folder));
  const fitting = Math.floor(machineMb() / MACHINE_MB_A_THREAD) || 1;
  const threads = Math.min(availableParallelism(), fitting, MOST_THREADS);
  const done: ExportStep = { matches: 0, rows: 0 };
  const print = progressPrinter();
  const workers = Array.from({ length: threads }, (_, thread) => {
    const workerData: ExportShare = { ...task, thread, threads };
    const options = { workerData, resourceLimits: THREAD_HEAP };
    return new Worker(bundleUrl('export-thread'), options).on('message', (step: ExportStep) => {
      done.matches += step.matches;
      print(`Exporting: ${(done.rows += step.rows).toLocaleString('en')} rows so far`);
    });
  });
  try {
    await Promise.all(workers.map((worker) => once(worker, 'exit')));
  } finally {
    await Promise.all(workers.map((worker) => worker.on('error', () => {}).terminate()));
  }
  return done;
}

async function findPatch(db: Database, typed: string): Promise<Patch> {
  const patches = listPatches(await loadPatchDays(db), (await readDocument(db, 'seasons')) ?? []);
  const patch = typed === 'latest' ? patches[0] : patches.find(({ name }) => name === typed.trim());
  if (patch) return patch;
  const names = patches.map(({ name }) => name).join(', ') || 'none';
  throw new FatalError(`No game of patch ${typed} is known. The patches that are: ${names}.`);
}
