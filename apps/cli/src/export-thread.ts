// One of the threads of `restat export`. Each writes its share of every day, into files of its own.
import { parentPort, workerData } from 'node:worker_threads';
import { exportDay, listMatches, nextDay } from '@restat/archives';
import { connectDatabase } from '@restat/db';
import { DAY_MS } from '@restat/stats';

/** The threads take turns by blocks of so many game ids. */
const BLOCK_IDS = 500;

export interface ExportShare {
  databaseUrl: string;
  folder: string;
  firstDay?: string;
  lastDay?: string;
  major?: number;
  thread: number;
  threads: number;
}

/** What has been done since the last message. */
export interface ExportStep {
  matches: number;
  rows: number;
}

const { databaseUrl, folder, firstDay, lastDay, major, thread, threads } =
  workerData as ExportShare;
const db = connectDatabase(databaseUrl, { onError() {}, silenceMs: 0 });
const tell = (step: ExportStep): void => parentPort?.postMessage(step);

let day = await nextDay(db, firstDay ? new Date(firstDay) : null);
while (day && day <= (lastDay ?? day)) {
  const own = (await listMatches(db, day, major)).filter(
    ({ gameId }) => Math.floor(gameId / BLOCK_IDS) % threads === thread,
  );
  tell({ matches: own.length, rows: 0 });
  for await (const rows of exportDay(db, folder, day, own)) tell({ matches: 0, rows });
  day = await nextDay(db, new Date(Date.parse(day) + DAY_MS));
}
await db.destroy();
