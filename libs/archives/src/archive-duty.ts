import { mkdir } from 'node:fs/promises';
import { readDisk } from '@restat/runtime';
import { dayOf, MINUTE_MS } from '@restat/stats';
import { type MatchToPrune, type Duty, IDLE, MORE, type Report, type Services } from '@restat/work';
import { exportDay } from './export-day.ts';
import { listMatches } from './read-matches.ts';

/** What a scheduler knows of the archive. A new one learns it again from the files. */
interface Ledger {
  /** The days of which the census is waiting to delete matches. */
  wanted: Set<string>;
  /** The matches that are known to be in the archive, for the days that the census last asked about. */
  archived: Map<string, Set<number>>;
}

const ledgers = new WeakMap<Services, Ledger>();

function ledgerOf(services: Services): Ledger {
  if (!ledgers.has(services)) ledgers.set(services, { wanted: new Set(), archived: new Map() });
  return ledgers.get(services)!;
}

/** Asks the duty for the days of those of these matches that are not in the archive yet. */
export function holdUnarchived(
  services: Services,
  matches: readonly MatchToPrune[],
): string | null {
  if (!services.config.ARCHIVE) return null;
  const { wanted, archived } = ledgerOf(services);
  const days = matches.flatMap(({ gameId, startedAt }) =>
    archived.get(dayOf(startedAt))?.has(gameId) ? [] : dayOf(startedAt),
  );
  for (const day of days) wanted.add(day);
  for (const day of archived.keys())
    if (!matches.some(({ startedAt }) => dayOf(startedAt) === day)) archived.delete(day);
  return days[0] ? `Waiting until ${days[0]} has been archived.` : null;
}

/** Writes a day when the census is about to delete it, since it is then as whole as it will get. */
export function archiveDuty(services: Services): Duty {
  const { store, config, log } = services;
  const { wanted, archived } = ledgerOf(services);
  const folder = config.ARCHIVE_DIR ?? '';
  let writing: AsyncGenerator<Report, void> | null = null;

  async function* archive(day: string): AsyncGenerator<Report, void> {
    const matches = (await listMatches(store.analytics, day)).filter(({ whole }) => whole);
    let rows = 0;
    for await (const more of exportDay(store.analytics, folder, day, matches)) {
      rows += more;
      yield { ...MORE, reason: `Archiving ${day}: ${rows.toLocaleString('en')} rows so far.` };
    }
    archived.set(day, new Set(matches.map(({ gameId }) => gameId)));
    wanted.delete(day);
    log.info({ day, rows }, 'archived');
  }

  async function stop(): Promise<void> {
    await writing?.return();
    writing = null;
  }

  return {
    everyMs: 1000,
    patienceMs: 5 * MINUTE_MS,
    stop,
    async step() {
      if (!config.ARCHIVE)
        return { state: 'paused', reason: 'ARCHIVE is off.', pauseMs: MINUTE_MS };
      if (!folder) throw new Error('ARCHIVE is on, but neither ARCHIVE_DIR nor DATA_DIR is set.');
      await mkdir(folder, { recursive: true });
      if ((await readDisk({ DATA_DIR: folder }))?.low) {
        await stop();
        const reason = `The disk of ${folder} is nearly full. The census deletes nothing that is not archived.`;
        return { state: 'paused', reason };
      }
      const [day] = wanted;
      writing ??= day ? archive(day) : null;
      if (!writing) return IDLE;
      const { done, value } = await writing.next().catch(async (error: unknown) => {
        await stop();
        throw error;
      });
      if (done) await stop();
      return value ?? MORE;
    },
  };
}
