import type { Holdup } from '@restat/contracts';
import { isImporting, type Player } from '@restat/players';
import { jobId, queueOutlook, type Services } from '@restat/work';

/** A renewal saves its page first, and queues the import after. */
const QUEUED_WITHIN_MS = 2000;

/** Why a player's older pages are not being fetched, if they are not. */
export async function importStall(services: Services, player: Player): Promise<Holdup | undefined> {
  if (!isImporting(player.state)) return undefined;
  return (await queueOutlook(services)).standstill ?? ownStall(services, player);
}

/** Queues an import that gave up, was lost or is between attempts. Leaves any other alone. */
export async function restartImport(
  services: Services,
  player: Player,
  pay: () => Promise<void>,
): Promise<void> {
  if (!isImporting(player.state) || !(await ownStall(services, player))) return;
  await pay();
  const id = jobId('history', player.id);
  // A push alone would not cut its wait short. The import's progress is not in the job.
  await services.queue.forget(id);
  await services.queue.push(id, { lane: 'import' });
}

async function ownStall({ queue }: Services, { id, state }: Player): Promise<Holdup | undefined> {
  const status = await queue.status(jobId('history', id));
  if (!status)
    return Date.now() - (state.renewal?.at ?? 0) > QUEUED_WITHIN_MS ? 'import_stopped' : undefined;
  if (status.state === 'retrying') return status.note as Holdup;
  return status.state === 'done' && status.outcome.status === 'failed'
    ? status.outcome.reason
    : undefined;
}
