import { totalmem } from 'node:os';

/** What Restat's processes, Postgres and a small system need before Redis gets any. */
const OTHERS_MB = 384;

/** Pending games may take this much of Redis. The rest is for the queues, and some cache. */
const BACKLOG_SHARE = 0.625;

export interface StoreSizes {
  backlogMb: number;
  redisArgs: string[];
  postgresArgs: string[];
}

/** Or a container's limit, if that is less. */
export function machineMb(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20;
}

/** Fits the private stores to the machine. If the operator has set a backlog, Redis has room for it. */
export function storeSizes(memoryMb: number, chosenBacklogMb = 0): StoreSizes {
  const between = (least: number, mb: number, most: number): number =>
    Math.round(Math.min(Math.max(least, mb), most));
  const fittingMb = between(48, (memoryMb - OTHERS_MB) / 2, 1024);
  const redisMb = Math.max(fittingMb, Math.ceil(chosenBacklogMb / BACKLOG_SHARE));
  const postgres = [
    // The system's cache holds the rest, and gives it up when memory is short.
    `shared_buffers=${between(16, memoryMb / 32, 24)}MB`,
    `effective_cache_size=${between(64, memoryMb - OTHERS_MB - redisMb, Infinity)}MB`,
    `work_mem=${between(2, memoryMb / 256, 4)}MB`,
    `maintenance_work_mem=${between(16, memoryMb / 32, 64)}MB`,
    // Each worker is one more process.
    'autovacuum_max_workers=1',
    'max_parallel_workers=0',
    // Its compiler takes some 50 MB, and no query of ours is long enough to gain from it.
    'jit=off',
  ];
  return {
    backlogMb: chosenBacklogMb || fittingMb * BACKLOG_SHARE,
    redisArgs: ['--maxmemory', `${redisMb}mb`],
    postgresArgs: postgres.flatMap((setting) => ['-c', setting]),
  };
}
