import { type Duty, IDLE, jobId, MORE, type Services } from '@restat/work';
import { Counter, Histogram } from 'prom-client';
import { FLUSH_BATCH, flushBatch } from './flush.ts';

/** Some thirty lobbies. A batch of them would take tens of megabytes of Redis. */
const FLUSH_BYTES = 4_000_000;

const registers: [] = [];
const METRICS = {
  games: new Counter({
    name: 'restat_flushed_games_total',
    help: 'Games handed to Postgres.',
    registers,
  }),
  setAside: new Counter({
    name: 'restat_set_aside_rows_total',
    help: 'Rows that could not be stored.',
    registers,
  }),
  seconds: new Histogram({
    name: 'restat_flush_seconds',
    help: 'How long a batch took.',
    registers,
  }),
};

/** Flushes at once, then each interval and whenever a batch is full or large. */
export function flushDuty(services: Services): Duty {
  const { store, config, metrics } = services;
  for (const metric of Object.values(METRICS)) metrics.registerMetric(metric);
  let dueAt = 0;
  /** Of the entries that waited when this flush began. Later ones would each make a transaction. */
  let left = 0;
  return {
    everyMs: 250,
    async step() {
      if (left <= 0) {
        const { entries, bytes } = await store.pending.stats();
        if (Date.now() < dueAt && entries < FLUSH_BATCH && bytes < FLUSH_BYTES) return IDLE;
        [left, dueAt] = [entries, Date.now() + config.FLUSH_INTERVAL_SECONDS * 1000];
        if (left === 0) return IDLE;
      }
      left -= (await flushAndTell(services)) || left;
      return MORE;
    },
  };
}

async function flushAndTell(services: Services): Promise<number> {
  const { log, queue } = services;
  const startedAt = performance.now();
  const { entries, games, setAside, importing } = await flushBatch(services);
  const ms = Math.round(performance.now() - startedAt);
  METRICS.games.inc(games);
  METRICS.setAside.inc(setAside.length);
  METRICS.seconds.observe(ms / 1000);
  log.info({ entries, games, ms }, 'flushed');
  for (const { playerId, gameId, reason } of setAside)
    log.warn({ playerId, gameId, reason }, 'row set aside');

  // These jobs are nearly always queued already. After a wipe or failover, though, a gap can reach
  // Postgres when the schedule has been rebuilt. A Redis that is out of memory refuses the pushes,
  // and that must not stop the flush.
  await Promise.allSettled(
    importing.map((id) => queue.push(jobId('history', id), { lane: 'import' })),
  );
  return entries;
}
